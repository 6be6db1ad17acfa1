/** Starts a task for each item, and gives their results in order once all have finished. */
export function gather<I, R>(
  items: readonly I[],
  start: (item: I, finish: (result: R) => void) => void,
  done: (results: R[]) => void,
): void {
  const results = new Array<R>(items.length)
  let unfinished = items.length
  if (unfinished === 0) return done(results)
  items.forEach((item, i) =>
    start(item, (result) => {
      results[i] = result
      if (--unfinished === 0) done(results)
    }),
  )
}

export async function elapsedMs(work: () => unknown): Promise<number> {
  const startMs = performance.now()
  await work()
  return performance.now() - startMs
}

/** For work that never waits. Other programs on the machine disturb this less than they do the clock. */
export async function processorMs(work: () => unknown): Promise<number> {
  const before = process.cpuUsage()
  work()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1000
}

/**
 * Runs the trials in turn, so that a busy spell of the machine hits them alike, and gives each one's
 * least result. The first rounds thus serve as warm-up.
 */
export async function bestOf<Name extends string>(
  rounds: number,
  trials: Record<Name, (round: number) => Promise<number>>,
): Promise<Record<Name, number>> {
  const best = {} as Record<Name, number>
  for (let round = 0; round < rounds; round++) {
    for (const name of Object.keys(trials) as Name[])
      best[name] = Math.min(best[name] ?? Infinity, await trials[name](round))
  }
  return best
}

export const rounded = (value: number) => value.toLocaleString('en-US', { maximumSignificantDigits: 3 })

export type Identify = (item: unknown) => unknown

/** Where each identity first appears. */
export function positionsOf(items: readonly unknown[], identify: Identify): Map<unknown, number> {
  const positions = new Map<unknown, number>()
  items.forEach((item, index) => {
    if (!positions.has(identify(item))) positions.set(identify(item), index)
  })
  return positions
}

/**
 * Orders a list after a strategic merge. Items named in `wanted` take its order. The others keep the
 * order of `stored`, and go before a named item only if they stood before it there, so new items lead.
 */
export function arrange(
  items: readonly unknown[],
  wanted: readonly unknown[],
  stored: readonly unknown[],
  identify: Identify,
): unknown[] {
  const wantedAt = positionsOf(wanted, identify)
  const storedAt = positionsOf(stored, identify)
  const by = (positions: Map<unknown, number>) => (left: unknown, right: unknown) =>
    (positions.get(identify(left)) ?? items.length) - (positions.get(identify(right)) ?? items.length)
  const named = items.filter((item) => wantedAt.has(identify(item))).sort(by(wantedAt))
  const others = items.filter((item) => !wantedAt.has(identify(item))).sort(by(storedAt))
  const result: unknown[] = []
  let taken = 0
  for (const item of named) {
    const position = storedAt.get(identify(item)) ?? -1
    while (taken < others.length && (storedAt.get(identify(others[taken])) ?? Infinity) < position) {
      result.push(others[taken++])
    }
    result.push(item)
  }
  return result.concat(others.slice(taken))
}

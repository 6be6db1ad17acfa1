/** The length of the list's beginning for which `isBefore` holds. It must hold for none after that. */
export function countBefore<A>(sorted: readonly A[], isBefore: (item: A, index: number) => boolean): number {
  let [low, high] = [0, sorted.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (isBefore(sorted[middle] as A, middle)) low = middle + 1
    else high = middle
  }
  return low
}

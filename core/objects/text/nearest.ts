const MAX_COMPARED_LENGTH = 64

/** Insertions, deletions, replacements and swaps of neighbours that turn one word into the other. */
function editDistance(left: string, right: string): number {
  const width = right.length + 1
  const table: number[] = []
  const at = (row: number, column: number): number => table[row * width + column] ?? Infinity
  for (let row = 0; row <= left.length; row++) {
    for (let column = 0; column < width; column++) {
      if (row === 0 || column === 0) table.push(row + column)
      else {
        const replaced = at(row - 1, column - 1) + (left[row - 1] === right[column - 1] ? 0 : 1)
        const swaps = left[row - 1] === right[column - 2] && left[row - 2] === right[column - 1]
        const swapped = swaps ? at(row - 2, column - 2) + 1 : Infinity
        table.push(Math.min(replaced, swapped, at(row - 1, column) + 1, at(row, column - 1) + 1))
      }
    }
  }
  return at(left.length, right.length)
}

/** The candidate that a word is most likely a slip for, if any is close. */
function nearest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > MAX_COMPARED_LENGTH) return undefined
  let best: string | undefined
  let limit = Math.max(1, Math.floor(word.length / 3)) + 1
  for (const candidate of candidates) {
    const distance = editDistance(word.toLowerCase(), candidate.toLowerCase())
    if (distance < limit) [best, limit] = [candidate, distance]
  }
  return best
}

/** `unknown cluster "ue"; did you mean "eu"?`, or else the names that would do. */
export function describeUnknown(what: string, word: string, candidates: readonly string[]): string {
  const guess = nearest(word, candidates)
  const shown = candidates.slice(0, 40).join(', ') + (candidates.length > 40 ? ', ...' : '')
  const advice =
    guess === undefined ? `expected ${shown || 'none'}` : `did you mean ${JSON.stringify(guess)}?`
  return `unknown ${what} ${JSON.stringify(word)}; ${advice}`
}

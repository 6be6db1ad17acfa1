import { quote } from '../../../contract/field-error.js'

type Interval = readonly [first: number, last: number]

/** Reads a list such as `1,3-5`. A string says what is wrong with it. */
export function parseIndexes(text: string, completions: number): readonly Interval[] | string {
  const intervals: Interval[] = []
  let previous = -1
  for (const fragment of text === '' ? [] : text.split(',')) {
    const ends = fragment.split('-')
    if (ends.length > 2)
      return `the fragment ${quote(fragment)} violates the requirement that an index interval can have at most two parts separated by '-'`
    for (const end of ends) {
      if (!/^\+?\d+$/.test(end)) return `cannot convert string to integer for index: ${quote(end)}`
      if (Number(end) >= completions) return `too large index: ${quote(end)}`
      if (Number(end) <= previous)
        return `non-increasing order, previous: ${previous}, current: ${Number(end)}`
      previous = Number(end)
    }
    intervals.push([Number(ends[0]), previous])
  }
  return intervals
}

export const countIndexes = (intervals: readonly Interval[]): number =>
  intervals.reduce((count, [first, last]) => count + last - first + 1, 0)

/** The lowest index in both of two ordered lists. */
export function firstShared(left: readonly Interval[], right: readonly Interval[]): number | undefined {
  for (let i = 0, j = 0; ;) {
    const [one, other] = [left[i], right[j]]
    if (!one || !other) return undefined
    if (one[1] < other[0]) i++
    else if (other[1] < one[0]) j++
    else return Math.max(one[0], other[0])
  }
}

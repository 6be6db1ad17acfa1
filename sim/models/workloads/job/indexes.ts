import { parseIndexes } from '../../../apiserver/kinds/workloads/jobs/job-indexes.js'

/** The indexes below `completions` in a list such as `1,3-5`. */
export function indexesIn(text: string | undefined, completions: number): number[] {
  const intervals = parseIndexes(text ?? '', Infinity)
  if (typeof intervals === 'string') return []
  return intervals.flatMap(([first, last]) =>
    Array.from({ length: Math.min(last + 1, completions) - first }, (_, offset) => first + offset),
  )
}

/** Only three or more in a row make a range. */
export function formatIndexes(indexes: ReadonlySet<number>): string {
  const firsts = [...indexes].filter((index) => !indexes.has(index - 1)).sort((a, b) => a - b)
  const runs = firsts.map((first) => {
    let last = first
    while (indexes.has(last + 1)) last++
    return last === first ? `${first}` : `${first}${last === first + 1 ? ',' : '-'}${last}`
  })
  return runs.join(',')
}

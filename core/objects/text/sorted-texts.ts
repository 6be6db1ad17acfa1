import { codeAt } from './code-at.js'

/** Below this, setting up buckets costs more than it saves. */
const FEW = 100
/** One for each ASCII character, after one for the texts that have ended. */
const BUCKETS = 129

/** A run of the list whose texts agree before the index `at`. */
interface Run {
  readonly from: number
  readonly to: number
  readonly at: number
}

/** The index at which the run's texts first differ, or one of them ends. */
function forkOf(texts: readonly string[], { from, to, at }: Run): number {
  const model = texts[from] as string
  let fork = model.length
  for (let index = from + 1; index < to && fork > at; index++) {
    const text = texts[index] as string
    let same = at
    const end = Math.min(fork, text.length)
    while (same < end && codeAt(text, same) === codeAt(model, same)) same++
    fork = same
  }
  return fork
}

/** `toSorted()`, by buckets. Comparing would read a shared prefix, which names tend to have, for each pair. */
export function sortedTexts(texts: readonly string[]): string[] {
  if (texts.length < FEW) return texts.toSorted()
  const [sorted, spare] = [[...texts], [...texts]]
  const buckets = new Int32Array(texts.length)
  // Each bucket's size, and then its next free place.
  const places = new Int32Array(BUCKETS)
  const advance = (bucket: number): number => (places[bucket] = (places[bucket] as number) + 1) - 1
  const runs: Run[] = [{ from: 0, to: texts.length, at: 0 }]
  for (let run = runs.pop(); run; run = runs.pop()) {
    const { from, to } = run
    const at = forkOf(sorted, run)
    let first = BUCKETS
    let last = 0
    for (let index = from; index < to; index++) {
      const text = (spare[index] = sorted[index] as string)
      const bucket = at < text.length ? codeAt(text, at) + 1 : 0
      if (bucket >= BUCKETS) return texts.toSorted()
      if (bucket < first) first = bucket
      if (bucket > last) last = bucket
      advance((buckets[index] = bucket))
    }
    for (let bucket = first, start = from; bucket <= last; bucket++) {
      const size = places[bucket] as number
      if (size > 1 && bucket > 0) runs.push({ from: start, to: start + size, at: at + 1 })
      places[bucket] = start
      start += size
    }
    for (let index = from; index < to; index++)
      sorted[advance(buckets[index] as number)] = spare[index] as string
    for (let bucket = first; bucket <= last; bucket++) places[bucket] = 0
  }
  return sorted
}

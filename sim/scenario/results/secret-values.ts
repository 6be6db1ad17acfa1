export const HIDDEN = '(hidden)'

/** Shorter values occur in ordinary words, and hiding them there would give them away. */
const MIN_LENGTH = 4
const MAX_VALUES = 10_000

/** Stands for the `MIN_LENGTH` characters at that place. Different ones may share it. */
const openingAt = (text: string, at: number): number =>
  (text.charCodeAt(at) << 21) ^
  (text.charCodeAt(at + 1) << 14) ^
  (text.charCodeAt(at + 2) << 7) ^
  text.charCodeAt(at + 3)

/** Whether hiding another value can make this one appear. */
const mayOverlapMark = (value: string): boolean => /[()]/.test(value) || HIDDEN.includes(value)

/** The latest values that must not be shown. To hide them costs by the text, however many they are. */
export class SecretValues {
  /** Each with its turn, oldest first. */
  private readonly turns = new Map<string, number>()
  /** By opening, how many values have each length. */
  private readonly lengths = new Map<number, Map<number, number>>()
  private readonly overlapping = new Set<string>()
  private lastTurn = 0

  add(value: string): void {
    if (value.length < MIN_LENGTH) return
    if (!this.turns.delete(value)) this.count(value, 1)
    this.turns.set(value, ++this.lastTurn)
    if (this.turns.size <= MAX_VALUES) return
    // The oldest gives way: a message quotes what was written a moment ago.
    const [oldest = value] = this.turns.keys()
    this.turns.delete(oldest)
    this.count(oldest, -1)
  }

  /** The longest go first, so that none is left half shown because it holds another. */
  hideIn(text: string): string {
    const found = this.turns.size > 0 ? this.foundIn(text) : []
    if (found.length === 0) return text
    const turnOf = (value: string): number => this.turns.get(value) ?? 0
    return [...new Set([...found, ...this.overlapping])]
      .sort((left, right) => right.length - left.length || turnOf(left) - turnOf(right))
      .reduce((rest, value) => rest.replaceAll(value, HIDDEN), text)
  }

  private foundIn(text: string): string[] {
    const found: string[] = []
    for (let at = 0; at + MIN_LENGTH <= text.length; at++) {
      const lengths = this.lengths.get(openingAt(text, at))
      if (!lengths) continue
      for (const length of lengths.keys()) {
        const part = at + length <= text.length ? text.slice(at, at + length) : ''
        if (this.turns.has(part)) found.push(part)
      }
    }
    return found
  }

  private count(value: string, change: 1 | -1): void {
    const opening = openingAt(value, 0)
    const lengths = this.lengths.get(opening) ?? new Map<number, number>()
    const count = (lengths.get(value.length) ?? 0) + change
    if (count > 0) lengths.set(value.length, count)
    else lengths.delete(value.length)
    if (lengths.size > 0) this.lengths.set(opening, lengths)
    else this.lengths.delete(opening)
    if (change < 0) this.overlapping.delete(value)
    else if (mayOverlapMark(value)) this.overlapping.add(value)
  }
}

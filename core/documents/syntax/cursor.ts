import { NotYaml } from './tree.js'

export const USE_SPACES = 'indent with spaces, not tabs'

/** To kubectl a comment may follow the dashes at once. */
const MARKER = /---[ \t\n#]|\.\.\.[ \t\n]/y

export const isBlank = (char: string): boolean => char === ' ' || char === '\t'
export const isSpace = (char: string): boolean => char === ' ' || char === '\n' || char === '\t'

/** A place in a text whose lines all end with a line feed. */
export class Cursor {
  at = 0
  lineStart = 0

  constructor(readonly text: string) {}

  get char(): string {
    return this.text.charAt(this.at)
  }

  get column(): number {
    return this.at - this.lineStart
  }

  /** The spaces that begin the line. */
  get indent(): number {
    let end = this.lineStart
    while (this.text.charAt(end) === ' ') end++
    return end - this.lineStart
  }

  get isFirstOnLine(): boolean {
    let start = this.at
    while (start > this.lineStart && isBlank(this.text.charAt(start - 1))) start--
    return start === this.lineStart
  }

  get endsDocument(): boolean {
    if (this.at >= this.text.length) return true
    MARKER.lastIndex = this.at
    return this.column === 0 && MARKER.test(this.text)
  }

  /** Whether the character stands here on its own, as the dash of an item does. */
  isAtMark(mark: string): boolean {
    return this.char === mark && isSpace(this.text.charAt(this.at + 1))
  }

  skipBlanks(): void {
    while (isBlank(this.char)) this.at++
  }

  nextLine(): void {
    this.at = this.lineStart = this.text.indexOf('\n', this.at) + 1
  }

  /** Moves past spaces, comments and line ends. */
  skipToToken(): void {
    for (this.skipBlanks(); this.char === '\n' || this.char === '#'; this.skipBlanks()) this.nextLine()
  }

  fail(message: string, offset: number = this.at): never {
    throw new NotYaml(offset, message)
  }
}

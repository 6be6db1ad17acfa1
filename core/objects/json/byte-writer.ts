import { codeAt } from '../text/code-at.js'

const START_BYTES = 2 ** 14
/** Beyond this length, a call of the encoder pays. */
const MAX_COPIED = 64
const QUOTE = 0x22
const BACKSLASH = 0x5c
const COLON = 0x3a
const MAX_KNOWN_KEYS = 4096

/** A key as it is written, four bytes to a word. */
interface WrittenKey {
  readonly length: number
  readonly words: readonly number[]
}

const encoder = new TextEncoder()

/** Gathers JSON as UTF-8, which costs less than making a string and encoding that. */
export class ByteWriter {
  private bytes = new Uint8Array(START_BYTES)
  private view = new DataView(this.bytes.buffer)
  private end = 0
  private readonly knownKeys = new Map<string, WrittenKey>()

  /** What was written. It holds until the next write, which starts anew. */
  take(): Uint8Array {
    const written = this.bytes.subarray(0, this.end)
    if (this.bytes.length > START_BYTES) this.use(new Uint8Array(START_BYTES))
    this.end = 0
    return written
  }

  byte(code: number): void {
    this.reserve(1)
    this.bytes[this.end++] = code
  }

  /** Text that is JSON already. */
  json(text: string): void {
    const { length } = text
    this.reserve(3 * length)
    const { bytes, end } = this
    for (let index = 0; index < length; index++) {
      const code = codeAt(text, index)
      if (code > 0x7f || index > MAX_COPIED)
        return void (this.end += encoder.encodeInto(text, bytes.subarray(end)).written)
      bytes[end + index] = code
    }
    this.end += length
  }

  quoted(text: string): void {
    const { length } = text
    this.reserve(length + 2)
    const { bytes } = this
    let { end } = this
    bytes[end++] = QUOTE
    for (let index = 0; index < length; index++) {
      const code = codeAt(text, index)
      if (code < 0x20 || code > 0x7f || code === QUOTE || code === BACKSLASH)
        return this.json(JSON.stringify(text))
      bytes[end++] = code
    }
    bytes[end++] = QUOTE
    this.end = end
  }

  /** With its colon. Keys are over half of an object's text, and the same few come again and again. */
  key(text: string): void {
    const known = this.knownKeys.get(text)
    if (!known) return this.newKey(text)
    const { length, words } = known
    this.reserve(4 * words.length)
    const { view, end } = this
    for (let index = 0; index < words.length; index++)
      view.setInt32(end + 4 * index, words[index] as number, true)
    this.end = end + length
  }

  private newKey(text: string): void {
    const start = this.end
    this.quoted(text)
    this.byte(COLON)
    if (text.length > MAX_COPIED || this.knownKeys.size === MAX_KNOWN_KEYS) return
    // The last word runs on into bytes that the next write replaces.
    this.reserve(3)
    const words: number[] = []
    for (let at = start; at < this.end; at += 4) words.push(this.view.getInt32(at, true))
    this.knownKeys.set(text, { length: this.end - start, words })
  }

  private use(bytes: Uint8Array<ArrayBuffer>): void {
    this.bytes = bytes
    this.view = new DataView(bytes.buffer)
  }

  private reserve(count: number): void {
    if (this.end + count <= this.bytes.length) return
    const larger = new Uint8Array(2 * this.end + count)
    larger.set(this.bytes.subarray(0, this.end))
    this.use(larger)
  }
}

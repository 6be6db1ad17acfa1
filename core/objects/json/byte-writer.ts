import { codeAt } from '../text/code-at.js'

const START_BYTES = 2 ** 14
/** Beyond this length, a call of the encoder pays. */
const MAX_COPIED = 64
const QUOTE = 0x22
const BACKSLASH = 0x5c

const encoder = new TextEncoder()

/** Gathers JSON as UTF-8, which costs less than making a string and encoding that. */
export class ByteWriter {
  private bytes = new Uint8Array(START_BYTES)
  private end = 0

  /** What was written. It holds until the next write, which starts anew. */
  take(): Uint8Array {
    const written = this.bytes.subarray(0, this.end)
    if (this.bytes.length > START_BYTES) this.bytes = new Uint8Array(START_BYTES)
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

  private reserve(count: number): void {
    if (this.end + count <= this.bytes.length) return
    const larger = new Uint8Array(2 * this.end + count)
    larger.set(this.bytes.subarray(0, this.end))
    this.bytes = larger
  }
}

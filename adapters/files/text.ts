import { closeSync, openSync, readSync } from 'node:fs'

const MAX_FILE_BYTES = 128 * 2 ** 20
const CHUNK_BYTES = 2 ** 16

/** In chunks, since a pipe does not tell its size and may never end. */
function readBounded(path: string): Buffer {
  const descriptor = openSync(path, 'r')
  try {
    const chunks: Buffer[] = []
    for (let total = 0; total <= MAX_FILE_BYTES;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES)
      const length = readSync(descriptor, chunk)
      if (length === 0) return Buffer.concat(chunks)
      chunks.push(chunk.subarray(0, length))
      total += length
    }
    throw new Error(`it is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB`)
  } finally {
    closeSync(descriptor)
  }
}

/** By the byte order mark; without one, by the zero byte of the first character, as YAML specifies. */
function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le'
  return (first === 0xfe && second === 0xff) || first === 0 ? 'utf-16be' : 'utf-8'
}

/** Reads UTF-8 or UTF-16. It throws on anything else, where a guess would change users' data. */
export function readText(path: string): string {
  const bytes = readBounded(path)
  const encoding = encodingOf(bytes)
  const notText = (text: string, index: number): Error =>
    new Error(`line ${text.slice(0, index).split('\n').length} is not UTF-8 or UTF-16 text; save it as UTF-8`)
  let text: string
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes)
  } catch {
    text = new TextDecoder(encoding).decode(bytes)
    throw notText(text, text.indexOf('\uFFFD'))
  }
  if (text.includes('\0')) throw notText(text, text.indexOf('\0'))
  return text
}

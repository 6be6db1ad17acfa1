import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs'

const MAX_FILE_BYTES = 128 * 2 ** 20
const CHUNK_BYTES = 2 ** 16
const WRITER_WAIT_MS = 2000
const POLL_MS = 2

const pause = (): unknown => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS)

/** Waits for as long as a pipe's writer is at work. */
function readChunk(descriptor: number): Buffer {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES)
  for (;;) {
    try {
      return chunk.subarray(0, readSync(descriptor, chunk))
    } catch (thrown) {
      if ((thrown as NodeJS.ErrnoException).code !== 'EAGAIN') throw thrown
      pause()
    }
  }
}

/** A named pipe reads as empty until its writer, which may start a moment later, has opened it. */
function firstChunkOfPipe(descriptor: number): Buffer {
  const deadlineMs = performance.now() + WRITER_WAIT_MS
  while (performance.now() < deadlineMs) {
    const chunk = readChunk(descriptor)
    if (chunk.length > 0) return chunk
    pause()
  }
  throw new Error('it is a pipe, and nothing was written to it')
}

/** In chunks, since a pipe does not tell its size and may never end. */
function readBounded(descriptor: number, readFirst: (descriptor: number) => Buffer): Buffer {
  const { size } = fstatSync(descriptor)
  const chunks: Buffer[] = []
  for (let total = 0; Math.max(total, size) <= MAX_FILE_BYTES;) {
    const chunk = total === 0 ? readFirst(descriptor) : readChunk(descriptor)
    if (chunk.length === 0) return Buffer.concat(chunks)
    chunks.push(chunk)
    total += chunk.length
  }
  throw new Error(`it is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB`)
}

/** By the byte order mark; without one, by the zero byte of the first character, as YAML specifies. */
function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le'
  return (first === 0xfe && second === 0xff) || first === 0 ? 'utf-16be' : 'utf-8'
}

/** UTF-8 or UTF-16. It throws on anything else, where a guess would change users' data. */
function textOf(bytes: Buffer): string {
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

export function readText(path: string): string {
  // A blocking open of a pipe without a writer would never return.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
  try {
    return textOf(readBounded(descriptor, fstatSync(descriptor).isFIFO() ? firstChunkOfPipe : readChunk))
  } finally {
    closeSync(descriptor)
  }
}

export const readStandardInput = (): string => textOf(readBounded(0, readChunk))

import { execFileSync, spawn } from 'node:child_process'
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { readText } from '../../../adapters/files/text.js'

const folder = mkdtempSync(join(tmpdir(), 'text files '))
afterAll(() => rmSync(folder, { recursive: true }))

function saved(bytes: Buffer | string) {
  writeFileSync(join(folder, 'file'), bytes)
  return join(folder, 'file')
}

function pipe(name: string) {
  execFileSync('mkfifo', [join(folder, name)])
  return join(folder, name)
}

test.each(['', '\uFEFF'])('UTF-8 and both kinds of UTF-16 read alike after the mark %j', (mark) => {
  const text = `${mark}a: café 🚀\n`
  for (const bytes of [text, Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()]) {
    expect(readText(saved(bytes))).toBe('a: café 🚀\n')
  }
})

test('a file past the limit is refused', () => {
  const path = saved('')
  truncateSync(path, 128 * 2 ** 20 + 1)
  expect(() => readText(path)).toThrow('larger than 128 MiB')
})

test('a pipe is read to its end, however its writer pauses', () => {
  const path = pipe('slow')
  spawn('sh', ['-c', '{ echo a; sleep 0.1; echo b; } > "$0"', path], { stdio: 'ignore' })
  expect(readText(path)).toBe('a\nb\n')
})

test('a pipe without a writer is refused', () => {
  expect(() => readText(pipe('idle'))).toThrow('nothing was written')
})

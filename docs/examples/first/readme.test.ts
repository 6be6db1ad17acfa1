import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { builtMain } from '../../../test/built-package.js'

// The README shows './mirror.js' as it is here, and this follows the rest of its example.
const here = import.meta.dirname
const page = readFileSync(join(here, '../../../README.md'), 'utf8')

it('prints the finding that the README shows, which its fix ends', async () => {
  const workingFolder = mkdtempSync(join(tmpdir(), 'readme-'))
  onTestFinished(() => rmSync(workingFolder, { recursive: true }))
  cpSync(here, join(workingFolder, 'docs/examples/first'), { recursive: true })
  let output = ''
  const print = (text) => void (output += text)
  const run = (line) =>
    builtMain(line.split(' '), { workingFolder, env: {}, isTerminal: false, out: print, err: print })

  const [, command, shown] = /```console\n\$ npx fleetwright (.*)\n([^]*?)```/.exec(page)
  expect(await run(`${command} --jobs 1`), output).toBe(1)
  for (const part of shown.split('...\n')) expect(output).toContain(part)

  const [, fix] = /Adding `(.*?)` to the watch/.exec(page)
  const source = readFileSync(join(here, 'mirror.ts'), 'utf8')
  writeFileSync(join(workingFolder, 'fixed.ts'), source.replace("'default' }", `'default', ${fix} }`))
  expect(await run('run findings --controller fixed.ts'), output).toBe(0)
}, 60_000)

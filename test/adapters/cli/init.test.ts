import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, it } from 'vitest'
import { main } from '../../../adapters/cli/program.js'
import { packedCopy } from '../../../adapters/init/vendor.js'

// What it makes needs a build, so test/package and test/live/operator.test.ts check that.

const scratch = mkdtempSync(join(tmpdir(), 'fleetwright-init-test-'))
afterAll(() => rmSync(scratch, { recursive: true }))
mkdirSync(join(scratch, 'used'))
writeFileSync(join(scratch, 'used/.hidden'), 'mine')

it.each([
  ['used', 'used is not empty: it holds .hidden'],
  ['used/.hidden', 'cannot use used/.hidden as a folder'],
  ['used/.hidden/below', 'a part of the path is not a folder'],
  ['', 'DIR must name a folder'],
])('refuses %j, and changes nothing', async (folder, message) => {
  let output = ''
  const print = (text) => void (output += text)
  const io = { workingFolder: scratch, env: {}, isTerminal: false, out: print, err: print }
  expect(await main(['init', folder], io)).toBe(2)
  expect(output).toContain(message)
  expect(readdirSync(scratch, { recursive: true })).toEqual(['used', join('used', '.hidden')])
  expect(readFileSync(join(scratch, 'used/.hidden'), 'utf8')).toBe('mine')
})

it('does not pack a clone that has not been built', () => {
  expect(() => packedCopy(scratch, {})).toThrow('fleetwright is not built: run "npm run build"')
})

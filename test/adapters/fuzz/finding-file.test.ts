import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as E from 'fp-ts/lib/Either.js'
import { expect, onTestFinished, test } from 'vitest'
import { saveFinding } from '../../../adapters/fuzz/finding-file.js'

test('a finding stays in its folder, and replaces no file', () => {
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const save = (yaml: string) => saveFinding({ invariant: '../a b', history: 4, yaml }, 2, 'out', folder)
  const [first, second] = ['out/a-b-seed-2-history-4.yaml', 'out/a-b-seed-2-history-4-2.yaml']
  expect(['one', 'two', 'one'].map(save)).toEqual([first, second, first].map(E.right))
  expect([first, second].map((file) => readFileSync(join(folder, file), 'utf8'))).toEqual(['one', 'two'])
})

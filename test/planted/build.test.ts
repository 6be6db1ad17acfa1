import { expect, test } from 'vitest'
import { buildLibrary } from './build.js'

const SUBJECT = 'export const options = {}'

test.for([
  ['no longer matches', 'core/sync/copy.ts', 'text that is not there', /has 0 matches/],
  ['is ambiguous', 'core/sync/copy.ts', 'import', /has ([2-9]|\d\d+) matches/],
  ['is in a file that is not bundled', 'test/planted/harness.ts', 'const SEEDS', /nothing imports/],
] as const)('a replacement that %s is refused', async ([, file, from, message]) => {
  await expect(buildLibrary(SUBJECT, [{ file, from, to: '' }])).rejects.toThrow(message)
})

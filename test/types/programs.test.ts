import { readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { expect, test } from 'vitest'
import { ROOT } from '../package/reports.js'
import { complaintsAbout } from './compile.js'

const folder = join(ROOT, 'test/types/fixtures')
const fixtures = readdirSync(folder).map((name) => join(folder, name))
const examples = [
  'copier',
  'machine',
  'machine-fuzz',
  'one-member',
  'snapshots',
  'tutorial/mirror',
  'typed.test',
].map((name) => join(ROOT, `docs/examples/${name}.ts`))

/** A line that ends in `// refused: TEXT` must be refused with that text, and every other must compile. */
const marked = fixtures.flatMap((file) =>
  readFileSync(file, 'utf8')
    .split('\n')
    .flatMap((line, index) => {
      const [, text] = line.split('// refused: ')
      return text ? [[`${relative(ROOT, file)}:${index + 1}`, expect.stringContaining(text)]] : []
    }),
)

test('each mistake is refused for its cause, and nothing else is', { timeout: 180_000 }, () => {
  expect(marked.length).toBeGreaterThan(30)
  expect(Object.fromEntries(complaintsAbout([...fixtures, ...examples]))).toEqual(Object.fromEntries(marked))
})

import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, it } from 'vitest'

const pages = [
  'README.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
]
const found = (pattern) =>
  pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(pattern)].map(([, ...groups]) => [page, ...groups]),
  )

// An example is shown from a file that the tests run, so it cannot rot.
it.each(found(/<!-- example: (\S+) -->\s+```\w+\n(.*?)```/gs))(
  '%s shows %s as it is',
  (page, file, shown) => {
    expect(shown).toBe(readFileSync(join(dirname(page), file), 'utf8'))
  },
)

it('links only to files that exist', () => {
  const links = found(/\]\((?!https?:|#)([^)#]+)[^)]*\)/g)
  expect(links.length).toBeGreaterThan(0)
  expect(links.filter(([page, file]) => !existsSync(join(dirname(page), file)))).toEqual([])
})

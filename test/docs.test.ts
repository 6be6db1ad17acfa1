import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { routingTable } from 'fleetwright'
import { runScenario, simulate } from 'fleetwright/sim'
import { expect, it } from 'vitest'
import { isAlias, isCollection, parse, parseAllDocuments, parseDocument, visit } from 'yaml'
import { builtMain } from './built-package.js'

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

const blocks = found(
  /(<!-- example: \S+ -->\s+)?^ *(?:```|~~~)(ts|typescript|js|javascript|ya?ml)\b.*\n([^]*?)^ *(?:```|~~~)/gim,
)
const inline = blocks.flatMap(([page, example, language, text]) =>
  example ? [] : [{ page, language, text }],
)

/** Runs the fuzz commands of a workflow or a Job, as one shard of a few histories. */
async function runFuzzCommands(text) {
  const lines = [...text.matchAll(/npx fleetwright (fuzz .*)/g)].map(([, line]) => line)
  for (const line of lines) {
    const filled = line.replace(/\$\{\{.*?\}\}|\$\w+/g, '1').replace('./fuzz.ts', 'machine-fuzz.ts')
    let output = ''
    const print = (text) => void (output += text)
    const io = { workingFolder: resolve('docs/examples'), env: {}, isTerminal: false, out: print, err: print }
    expect(await builtMain(`${filled} --runs 8 --jobs 1`.split(' '), io), output).toBe(0)
  }
  return lines.length
}

/** What runs a YAML block that is written in its page, by the key that tells its sort. */
const checks = {
  steps: (data, text) => expect(runScenario(text).failure).toBeUndefined(),
  routing: ({ routing }) => expect(routingTable(routing)).toMatchObject({ _tag: 'Right' }),
  jobs: async (data, text) => expect(await runFuzzCommands(text)).toBeGreaterThan(0),
  async apiVersion(data, text) {
    const objects = parseAllDocuments(text).map((document) => document.toJS())
    const fleet = simulate({ clusters: ['hub'] })
    fleet.apply(objects)
    // A server drops unknown fields, so a misspelt one is missed here.
    fleet.expect(objects)
    await runFuzzCommands(text)
  },
}

it.each(inline)('runs block %$ of those written in place, in $page', async ({ language, text }) => {
  const advice = `Nothing runs this block. Show it from a tested file, below <!-- example: PATH -->:\n${text}`
  expect(language, advice).toMatch(/^ya?ml$/i)
  const data = parse(text.split(/^---$/m)[0])
  const sort = Object.keys(checks).find((key) => Object.hasOwn(Object(data), key))
  expect(sort, advice).toBeDefined()
  await checks[sort](data, text)
})

it('shows only files that a test runs', () => {
  const tests = ['docs', 'test']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => path.endsWith('.test.ts'))
    .map((path) => readFileSync(path, 'utf8'))
  const isRun = (path) =>
    path.endsWith('.test.ts') ||
    path.startsWith('test/scenarios/') ||
    tests.some((test) => test.includes(basename(path).replace(/\.ts$/, '.js')))
  const shown = found(/<!-- example: (\S+) -->\s+```(?:ts|yaml)\n/g).map(([page, file]) =>
    join(dirname(page), file),
  )
  expect(shown.length).toBeGreaterThan(0)
  expect(shown.filter((path) => !isRun(path))).toEqual([])
})

/** As GitHub names a heading. */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-')

it('links only to files and headings that exist', () => {
  const links = found(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)
  const isBroken = ([page, file, anchor]) => {
    const path = file ? join(dirname(page), file) : page
    if (!existsSync(path) || !anchor) return !existsSync(path)
    return !(readFileSync(path, 'utf8').match(/(?<=^#+ ).*/gm) ?? []).map(anchorOf).includes(anchor)
  }
  expect(links.length).toBeGreaterThan(0)
  expect(links.filter(isBroken)).toEqual([])
})

it('names only paths and npm scripts that exist', () => {
  const paths = found(/`((?:core|sim|adapters|test|docs)\/[\w./-]+)`/g)
  const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'))
  // The guide's commands run in the project that it starts.
  const commands = found(/npm run ([\w:]+)/g).filter(([page]) => page !== 'docs/guide.md')
  expect([paths.length, commands.length]).not.toContain(0)
  expect(paths.filter(([, path]) => !existsSync(path))).toEqual([])
  expect(commands.filter(([, name]) => !Object.hasOwn(scripts, name))).toEqual([])
})

it('lists each page once in the README', () => {
  const listed = readFileSync('README.md', 'utf8').match(/(?<=^\| \[[^\]]+\]\()docs\/[\w-]+\.md/gm)
  expect(listed.sort()).toEqual(pages.slice(1).sort())
})

it('keeps paragraphs out of tables: a cell has at most two sentences and 130 characters', () => {
  const cells = found(/^\|(.*)\|$/gm)
    .filter(([, row]) => /\w/.test(row))
    .flatMap(([page, row]) =>
      row.split('|').map((cell) => [page, cell.trim().replace(/\]\(.*?\)|[[`]/g, '')]),
    )
  expect(cells.length).toBeGreaterThan(0)
  expect(cells.filter(([, text]) => text.length > 130 || text.split('. ').length > 2)).toEqual([])
})

it('writes scenarios in plain block YAML, without brackets or aliases', () => {
  const files = readdirSync('docs/examples', { recursive: true })
    .filter((name) => name.endsWith('.yaml'))
    .map((name) => [name, readFileSync(join('docs/examples', name), 'utf8')])
  const scenarios = [...files, ...blocks.map(([page, , , text]) => [page, text])].filter(
    ([, text]) => /^version: 1$/m.test(text) && /^steps:/m.test(text),
  )
  const places = new Set()
  for (const [place, text] of scenarios)
    visit(parseDocument(text), (_, node) => {
      if (isAlias(node) || (isCollection(node) && node.flow && node.items.length > 0)) places.add(place)
    })
  expect(scenarios.length).toBeGreaterThan(0)
  expect([...places]).toEqual([])
})

it('names the tarball and the image of this version', () => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'))
  const named = found(/fleetwright[-:](\d+\.\d+\.\d+)/g).map(([, each]) => each)
  expect([...new Set(named)]).toEqual([version])
})

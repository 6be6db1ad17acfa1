import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { ESLint } from 'eslint'
import { expect, it, onTestFinished } from 'vitest'

/** Lints a project that has only these files. */
async function rulesBrokenBy(files) {
  const cwd = mkdtempSync(join(tmpdir(), 'fleetwright-lint-'))
  onTestFinished(() => rmSync(cwd, { recursive: true }))
  for (const [file, code] of Object.entries({ 'package.json': '{}', ...files })) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true })
    writeFileSync(join(cwd, file), code)
  }
  const results = await new ESLint({ cwd, overrideConfigFile: resolve('eslint.config.js') }).lintFiles('.')
  return [...new Set(results.flatMap(({ messages }) => messages.map(({ ruleId }) => ruleId)))].sort()
}

const brokenRules = (file, code) => rulesBrokenBy({ [file]: code })
const loads = (path) => `import '${path}.js'`
const names = (path) => `export type { A } from '${path}.js'`
const loadsLater = (path) => `await import('${path}.js')`

it.each([
  ['core/a.ts', "import '../sim/index.js'", 'no-restricted-imports'],
  ['core/a.ts', "import '../adapters/index.js'", 'no-restricted-imports'],
  ['core/a.ts', "import 'node:crypto'", 'no-restricted-imports'],
  ['core/objects/text/sha256.ts', "import 'node:fs'", 'no-restricted-imports'],
  ['sim/a.ts', "import '../adapters/index.js'", 'no-restricted-imports'],
  ['sim/a.ts', "import 'fs'", 'no-restricted-imports'],
  ['adapters/a.ts', "import 'fp-ts/Either'", 'no-restricted-imports'],
  ['sim/a.ts', 'Date.now()', 'no-restricted-properties'],
  ['core/a.ts', 'Math.random()', 'no-restricted-properties'],
  ['core/a.ts', 'new Date()', 'no-restricted-syntax'],
  ['sim/a.ts', 'setTimeout(String)', 'no-restricted-globals'],
  ['core/sync/a.ts', "import 'yaml'", 'no-restricted-imports'],
  ['core/sync/a.ts', names('../../sim/a'), 'no-restricted-imports'],
  ['core/objects/a.ts', names('../documents/a'), 'graph/core-order'],
  ['core/documents/a.ts', loads('../routing/a'), 'graph/core-order'],
  ['core/sync/a.ts', loads('../placement/a'), 'graph/core-order'],
  ['core/placement/deep/a.ts', names('../../programs/a'), 'graph/core-order'],
  ['core/programs/a.ts', loads('../runtime/a'), 'graph/core-order'],
  ['core/runtime/a.ts', "export type A = import('../controllers/a.js').A", 'graph/core-order'],
  ['core/unlisted/a.ts', loads('../objects/a'), 'graph/core-order'],
  ['core/placement/a.ts', 'export function* a(): Generator {}', 'no-restricted-syntax'],
  ['core/sync/a.ts', 'export const a = { *b(): Generator {} }', 'no-restricted-syntax'],
  ['core/snapshots/a.ts', 'export const a = new WeakMap()', 'no-restricted-syntax'],
  ['core/objects/a.ts', 'export const a = { seen: new WeakSet() }', 'no-restricted-syntax'],
  ['core/nodes/a.ts', 'export const a = new Map()', 'no-restricted-syntax'],
  ['core/routing/a.ts', 'let a = 0\nexport const next = (): number => a++', 'no-restricted-syntax'],
  ['core/sync/a.ts', 'new Date()', 'no-restricted-syntax'],
  ['adapters/a.ts', "JSON.parse('1')", 'json/keeps-digits'],
  ['sim/a.ts', 'JSON.stringify({ a: String.spec })', 'json/keeps-digits'],
  ['core/a.ts', 'export const a = `${JSON.stringify(String.body)}`', 'json/keeps-digits'],
])('the linter refuses in %s: %s', async (file, code, rule) => {
  expect(await brokenRules(file, code)).toEqual([rule])
})

it('the linter lets the simulator import the core, and adapters do I/O', async () => {
  expect(await brokenRules('sim/a.ts', "import '../core/index.js'")).toEqual([])
  expect(await brokenRules('adapters/a.ts', "import 'node:fs'\nDate.now()")).toEqual([])
})

it.each([
  ['two files, by types alone', { 'sim/a.ts': names('./b'), 'sim/b.ts': names('./a') }, 'no-file-circle'],
  [
    'three files, one of them late',
    { 'adapters/a.ts': loadsLater('./b'), 'adapters/b.ts': loads('./c'), 'adapters/c.ts': loads('./a') },
    'no-file-circle',
  ],
  [
    'neighbours on one line',
    { 'core/sync/a.ts': loads('../events/a'), 'core/events/b.ts': names('../sync/b') },
    'no-folder-circle',
  ],
  [
    'folders, through different subfolders',
    { 'sim/a/x/f.ts': loads('../../b/y/f'), 'sim/b/z/f.ts': names('../../a/w/f') },
    'no-folder-circle',
  ],
  [
    'three deep folders',
    { 'sim/d/a/f.ts': loads('../b/g'), 'sim/d/b/f.ts': loads('../c/g'), 'sim/d/c/f.ts': loads('../a/g') },
    'no-folder-circle',
  ],
  [
    'a folder and its subfolder',
    { 'sim/a/f.ts': loads('./b/f'), 'sim/a/b/f.ts': names('../g') },
    'no-folder-circle',
  ],
])('the linter refuses a circle of %s', async (_, files, rule) => {
  expect(await rulesBrokenBy(files)).toEqual([`graph/${rule}`])
})

it('the linter refuses YAML reading behind the main entry point', async () => {
  const files = { 'core/index.ts': loads('./sync/a'), 'core/sync/a.ts': loads('../documents/a') }
  expect(await rulesBrokenBy(files)).toEqual(['graph/never-loads'])
})

it.each([
  ...['main', 'program', 'start', 'plan', 'manifests'].map((command) => [command, loads]),
  ['start', loadsLater],
])('the linter refuses the simulator behind cli/%s.ts', async (command, imports) => {
  const files = { [`adapters/cli/${command}.ts`]: imports('../a/b'), 'adapters/a/b.ts': loads('../../sim/c') }
  expect(await rulesBrokenBy(files)).toEqual(['graph/never-loads'])
})

it('the linter accepts what keeps to the layers', async () => {
  const files = {
    'sim/fuzz/a.ts': "import 'yaml'",
    'core/sync/a.ts': `${loads('../events/a')}\n${loads('../objects/a')}\nexport const a = new Set(['a'])`,
    'core/sync/b.ts': 'export const b = (): object => new WeakMap()',
    'core/runtime/a.ts': 'export const cache = new WeakMap()\nexport function* a(): Generator {}',
    'adapters/cli/program.ts': loadsLater('./run'),
    'adapters/cli/run.ts': loads('../../sim/a'),
    'adapters/cli/start.ts': names('../../sim/a'),
  }
  expect(await rulesBrokenBy(files)).toEqual([])
})

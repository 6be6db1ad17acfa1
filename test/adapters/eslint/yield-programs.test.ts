import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { Linter } from 'eslint'
import * as fleetwright from 'fleetwright'
import typescript from 'typescript-eslint'
import { afterAll, describe, expect, it } from 'vitest'
import plugin from '../../../adapters/eslint/index.js'

const folder = mkdtempSync(join(tmpdir(), 'fleetwright-eslint-'))
afterAll(() => rmSync(folder, { recursive: true }))

function lint(code, parserOptions?) {
  const languageOptions = parserOptions ? { parser: typescript.parser, parserOptions } : {}
  const config = [{ files: ['**/*.ts'], languageOptions }, plugin.configs.recommended]
  const messages = new Linter({ cwd: folder }).verify(code, config, join(folder, 'controller.ts'))
  expect(messages.filter(({ ruleId }) => !ruleId)).toEqual([])
  return messages
}

const HEAD = `import { all, apply, attempt, counter, fail, fleet, get as read, inCluster, list, randomText, routed, withFinalizer } from 'fleetwright'
import * as fw from 'fleetwright'
import { remove } from 'elsewhere'
const eu = inCluster('eu'), { patch } = inCluster('us'), made = counter({})
function* outer(x) { yield* inner(x) }
function* inner(x) { yield* apply(x) }
const short = (x) => apply(x)
function* numbers() { yield 1 }
`

const MISTAKES = [
  ['apply(x)', 'dropped'],
  ['void apply(x)', 'dropped'],
  ['x && apply(x)', 'dropped'],
  ['x ? apply(x) : 0', 'dropped'],
  ['fw.apply(x)', 'dropped'],
  ['routed.apply(x)', 'dropped'],
  ["inCluster('eu').apply(x)", 'dropped'],
  ['eu?.remove(x)', 'dropped'],
  ['patch(x, {})', 'dropped'],
  ['made.add(1)', 'dropped'],
  ['outer(x)', 'dropped'],
  ['short(x)', 'dropped'],
  ['attempt(apply(x))', 'dropped'],
  ['const unused = apply(x)', 'dropped'],
  ['let later; later = apply(x)', 'dropped'],
  ['x.forEach((each) => apply(each))', 'dropped'],
  ['x.map((each) => apply(each))', 'dropped'],
  ['yield* x.map((each) => apply(each))', 'dropped'],
  ['({ *a() { yield* apply(x) }, *b() { this.a() } })', 'dropped'],
  ['yield apply(x)', 'noStar'],
  ['const program = apply(x); yield program', 'noStar'],
  ['x(async () => { await read(x) })', 'awaited'],
  ['Promise.all([apply(x)])', 'awaited'],
  ['return fail(x)', 'returned'],
  ['const web = read(x); if (!web) return; x(web.spec)', 'takenForResult'],
  ['const { members } = fleet()', 'takenForResult'],
  ['if (read(x)) return', 'takenForResult'],
  ['for (const each of list(x)) x(each)', 'takenForResult'],
  ['yield* apply({ stringData: { password: randomText(9) } })', 'takenForResult'],
  ['const password = randomText(9); yield* apply({ stringData: { password } })', 'takenForResult'],
]

const SOUND = [
  'const web = yield* read(x)',
  'return yield* fail(x)',
  'yield* (x ? apply(x) : eu.apply(x))',
  'yield* all([apply(x), attempt(outer(x))])',
  'yield* all(x.map((each) => apply(each)))',
  'yield* all([...x.map((each) => { return apply(each) }), short(x)])',
  'const writes = x.map((each) => apply(each)); yield* all(writes.slice(1))',
  'const writes = []; writes.push(apply(x)); yield* all(writes)',
  'for (const program of [apply(x), read(x)]) yield* program',
  'const program = x ? apply(x) : undefined; if (program) yield* program',
  'let a = apply(x), b = a; a = b; yield* b',
  'const ways = { a: apply(x) }; yield* ways[x]',
  'yield* withFinalizer(x, "a/b", { apply: () => apply(x), cleanUp: outer })',
  'x(apply(x)); apply(x).next()',
  'remove(x); numbers(); inCluster("eu"); fw.ownedBy(x, x)',
  'const apply = x; apply(x)',
]

describe.each([
  ['JavaScript', undefined],
  ['TypeScript', {}],
])('in %s without types', (_, parserOptions) => {
  const found = (body) =>
    lint(`${HEAD}function* reconcile(x) { ${body} }`, parserOptions).map(({ messageId }) => messageId)
  it.each(MISTAKES)('reports %s', (body, mistake) => expect(found(body)).toEqual([mistake]))
  it.each(SOUND)('accepts %s', (body) => expect(found(body)).toEqual([]))
})

it('goes by annotations', () => {
  const code = `import type { ClusterClient, Program } from 'fleetwright'
    function* idle(): Program<void> {}
    function* sync(member: ClusterClient) { idle(); member.apply({}) as unknown }`
  expect(lint(code, {}).map(({ message }) => message.split(',')[0])).toEqual([
    'idle gives a program',
    'apply gives a program',
  ])
})

describe('with types', () => {
  const compilerOptions = {
    module: 'NodeNext',
    target: 'ES2023',
    strict: true,
    types: [],
    paths: { fleetwright: [resolve('core/index.ts')] },
  }
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }))
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
  writeFileSync(join(folder, 'again.ts'), "export * from 'fleetwright'")
  writeFileSync(
    join(folder, 'own.ts'),
    "import { now } from 'fleetwright'\nexport function* wait() { yield* now() }\nexport function* numbers() { yield 1 }",
  )
  const names = Object.keys(fleetwright).filter((name) => typeof fleetwright[name] === 'function')
  const calling = (module) =>
    `import * as fw from '${module}'; import { numbers, wait } from './own.js'; numbers(); wait()\n${names.map((name) => `fw.${name}()`).join('\n')}`
  const reported = (...given) => lint(...given).map(({ message }) => message.split(' ')[0])

  it('knows programs of other files, and the same exports as without them', () => {
    writeFileSync(join(folder, 'controller.ts'), calling('./again.js'))
    const typed = reported(calling('./again.js'), { project: true, tsconfigRootDir: folder })
    expect(typed).toContain('reportStatus')
    expect(typed).toEqual(['wait', ...reported(calling('fleetwright'), {})])
  })
})

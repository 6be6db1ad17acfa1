import { execFileSync, spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { readManifests, runScenarioFile } from 'fleetwright/node'
import { afterAll, describe, expect, test } from 'vitest'
import { main } from '../../../adapters/cli/program.js'
import { shellQuote } from '../../../adapters/cli/terminal/shell.js'
import { builtCommand } from '../../built-package.js'

const folder = mkdtempSync(join(tmpdir(), 'fleetwright-'))
afterAll(() => rmSync(folder, { recursive: true }))

function save(name: string, content: string | Buffer) {
  mkdirSync(dirname(join(folder, name)), { recursive: true })
  writeFileSync(join(folder, name), content)
  return name
}
const saved = (name: string) => readFileSync(join(folder, name), 'utf8')

async function cli(argv: string[], io = {}) {
  const seen = { out: '', err: '' }
  const streams = { out: (text) => (seen.out += text), err: (text) => (seen.err += text) }
  const status = await main(argv, { workingFolder: folder, env: {}, isTerminal: false, ...streams, ...io })
  return { status, ...seen }
}

const story = (...steps: string[]) =>
  `version: 1\nname: story\nclusters: [{ name: hub }]\nsteps:\n${steps.map((step) => `  - ${step}\n`).join('')}`
const object = (rest: string, kind = 'ConfigMap') =>
  `{ apiVersion: v1, kind: ${kind}, metadata: { name: a }, ${rest} }`
const passing = save('pass.yaml', story('wait: 1s'))
const failing = save(
  "it's false.yaml",
  story(`apply: ${object('data: { k: v }')}`, `expect: ${object('data: { k: w }')}`),
)

describe('fleetwright run', () => {
  test('plays the demo, with a line a step and a table', async () => {
    const { status, out, err } = await cli(['run'])
    expect([status, err]).toEqual([0, ''])
    expect(out.match(/^ {2}ok /gm)).toHaveLength(14)
    expect(out).toMatch(/hub +eu +us +lab +asia\n[^]*Deployment +1 +1 +0 +0 +1\n/)
  })

  test('one seed gives one trace, and another gives another', async () => {
    for (const [i, seed] of ['1', '1', '2'].entries()) await cli(['run', '--seed', seed, '--trace', `t${i}`])
    expect(saved('t0') === saved('t1')).toBe(true)
    const order = (name: string) =>
      saved(name)
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line))
        .map(({ cluster, request }) => [cluster, request?.verb, request?.kind])
    expect(order('t0')).not.toEqual(order('t2'))
  })

  test('a false expectation exits 1 with its place, a diff, requests and a command', async () => {
    const { status, out } = await cli(['run', failing, passing, '--seed', '7'])
    expect(status).toBe(1)
    expect(out).toContain("it's false.yaml:6:5: step 2 failed: expect ConfigMap a")
    expect(out).toMatch(/data.k\n +- expected +"w"\n +\+ actual +"v"/)
    expect(out).toMatch(/user +hub +apply ConfigMap default\/a +201/)
    expect(out).toContain("npx fleetwright run 'it'\\''s false.yaml' --seed 7")
    expect(out).toContain('1 of 2 scenarios passed')
  })

  test('--json prints JSON alone', async () => {
    expect(JSON.parse((await cli(['run', '--json', passing, failing])).out)).toMatchObject({
      passed: false,
      scenarios: [
        { passed: true },
        { failure: { differences: [{ path: ['data', 'k'], expected: 'w', actual: 'v' }] } },
      ],
    })
    expect(JSON.parse((await cli(['run', '--json', 'gone.yaml'])).out).problems).toHaveLength(1)
  })

  test.each([
    [[save('malformed.yaml', story('wait: [1s'))], /^malformed.yaml:5:\d+: not valid YAML/],
    [[passing, save('key.yaml', story('wiat: 1s'))], /^key.yaml:5:5: steps\[0\].wiat: unknown key/],
    [['gone.yaml'], /^cannot read gone.yaml: no such file/],
    [[save('latin.yaml', Buffer.from('a:\nb: é', 'latin1'))], /line 2 is not UTF-8/],
    [['--seed', '1.5'], /whole number/],
    [['--sed', '1'], /--seed/],
    [[passing, '--trace', 'gone/t'], /cannot write gone\/t/],
    [['--trace', passing], /is an input/],
    [['--controller', 'gone.ts'], /cannot load gone.ts/],
    [['--controller', save('none.ts', 'export const x = 1')], /must export a list named controllers/],
    [
      ['--controller', save('shape.ts', 'export const controllers = [{ name: "a" }]')],
      /controllers\[0\].watches/,
    ],
    [['--controller', save('syntax.ts', 'export const = ')], /cannot load syntax.ts/],
  ])('%j exits 2 before any step, without a stack trace', async (argv, message) => {
    const { status, out, err } = await cli(['run', ...argv])
    expect([status, out]).toEqual([2, ''])
    expect(err).toMatch(message)
    expect(err).not.toMatch(/^\s+at /m)
  })

  test('Secret values reach no output', async () => {
    const steps = [
      `apply: ${object('stringData: { k: hunter2 }', 'Secret')}`,
      `{ optional: true, apply: ${object('stringData: { k: 8675309 }', 'Secret')} }`,
      `expect: ${object('data: { k: c3dvcmRmaXNo }', 'Secret')}`,
    ]
    const file = save('secret.yaml', story(...steps))
    const outputs = [
      (await cli(['run', file, '--trace', 's'])).out,
      (await cli(['run', file, '--json'])).out,
      saved('s'),
    ]
    for (const output of outputs) {
      expect(output).toContain('(hidden)')
      expect(output).not.toMatch(/hunter2|aHVudGVyMg|8675309|c3dvcmRmaXNo/)
    }
  })

  test("colour is for terminals, and users' text cannot make any", async () => {
    const file = save('escape.yaml', story('{ name: "a\\e[31m\\nb\\x9b", wait: 1s }'))
    expect((await cli(['run', file], { isTerminal: true })).out).toContain('\u001b[32mok')
    const { out } = await cli(['run', file], { isTerminal: true, env: { NO_COLOR: '1' } })
    expect(out).toContain('a\\u001b[31m\\nb\\u009b')
    expect(out).not.toContain('\u001b')
  })

  test('--help has examples, and --version is the version of the package', async () => {
    expect(await cli(['run', '--help'])).toMatchObject({
      status: 0,
      out: expect.stringContaining('Examples:'),
    })
    expect((await cli(['--version'])).out.trim()).toBe(
      JSON.parse(readFileSync('package.json', 'utf8')).version,
    )
    expect((await cli([])).status).toBe(2)
  })

  test.each(['mine.ts', 'mine.mjs'])(
    '%s gets the running fleetwright, not the one beside it',
    async (name) => {
      save('node_modules/fleetwright/index.js', 'throw new Error("another copy")')
      save(
        name,
        `import { attempt, get, patch } from 'fleetwright'
       export const controllers = [{ name: 'mine', watches: [{ apiVersion: 'v1', kind: 'ConfigMap' }],
         *reconcile(target) {
           const { left } = yield* attempt(get({ ...target, kind: 'Nothing' }))
           yield* patch(target, { data: { k: left._tag } })
           throw new Error('late slip')
         } }]`,
      )
      const steps = story(`apply: ${object('')}`, `expect: ${object('data: { k: UnknownKind }')}`)
      const { status, out, err } = await cli([
        'run',
        save('mine.yaml', `${steps}controllers: [mine]`),
        '--controller',
        name,
      ])
      expect([status, err]).toEqual([1, ''])
      expect(out).toContain('does-not-throw')
      expect(out).toMatch(/Errors in controllers:\n.*mine: .*late slip/)
      const unchecked = save('unchecked.yaml', `${steps}controllers: [mine]\ninvariants: []`)
      expect((await cli(['run', unchecked, '--controller', name])).status).toBe(0)
      expect((await cli(['run', passing, '--controller', name])).err).toContain(
        'mine is loaded but does not run',
      )
    },
  )

  test('the executable passes the exit status on', () => {
    const run = spawnSync(process.execPath, [builtCommand(), 'run', join(folder, failing)])
    expect([run.status, String(run.stderr)]).toEqual([1, ''])
  })

  test('a quoted word comes back from a shell unchanged', () => {
    const words = ['a b', "it's", '$HOME `x` *', '~', 'line\nbreak\u001ba\\é', '']
    const echoed = execFileSync('bash', ['-c', `printf '%s\\0' ${words.map(shellQuote).join(' ')}`])
    expect(String(echoed).split('\0').slice(0, -1)).toEqual(words)
  })
})

test('a folder is read in the order of its names, whatever the encodings, relative to the scenario', () => {
  const text = (word: string) => object(`data: { k: ${word}é }`)
  save('my app/parts/c.json', Buffer.from(`\uFEFF${text('c')}`, 'utf16le').swap16())
  save('my app/parts/a.yaml', `\uFEFF${text('a')}`)
  save('my app/parts/b.yml', Buffer.from(text('b'), 'utf16le'))
  save('my app/parts/README.md', 'not: [yaml')
  expect(readManifests(join(folder, 'my app/parts')).map(({ data }) => data)).toEqual([
    { k: 'aé' },
    { k: 'bé' },
    { k: 'cé' },
  ])
  const file = save(
    'my app/s.yaml',
    Buffer.from(`\uFEFF${story('apply: parts', `expect: ${text('c')}`)}`, 'utf16le'),
  )
  expect(runScenarioFile(join(folder, file)).passed).toBe(true)
})

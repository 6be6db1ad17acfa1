import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fuzz } from 'fleetwright/fuzz'
import { afterAll, describe, expect, test } from 'vitest'
import { controllers, generators, generatorsUpTo, invariants, services } from '../fuzz/fixtures/tally.js'
import { builtCommand, builtMain } from '../../built-package.js'

// No node_modules is in reach of this folder.
const folder = mkdtempSync(join(tmpdir(), 'fleetwright-'))
afterAll(() => rmSync(folder, { recursive: true }))
copyFileSync('test/adapters/fuzz/fixtures/tally.ts', join(folder, 'tally.ts'))

function save(name: string, content: string) {
  writeFileSync(join(folder, name), content)
  return name
}
const SOUND = `import { generatorsUpTo } from './tally.ts'
export { controllers, invariants, services } from './tally.ts'
export const generators = generatorsUpTo(12)`
const sound = save('sound.ts', SOUND)

async function cli(line: string) {
  const seen = { out: '', err: '' }
  const streams = { out: (text) => (seen.out += text), err: (text) => (seen.err += text) }
  const status = await builtMain(line.split(' '), {
    workingFolder: folder,
    env: {},
    isTerminal: false,
    ...streams,
  })
  return { status, ...seen }
}

describe('fleetwright fuzz', () => {
  test('--exhaustive gives its count first, and says whether all were played', async () => {
    const apply =
      "{ apiVersion: v1, kind: ConfigMap, metadata: { name: a, labels: { tally: 'on' } }, data: { n: '1' } }"
    save(
      'one.yaml',
      `{ version: 1, name: s, controllers: [tally], clusters: [{ name: hub }], steps: [{ apply: ${apply} }] }`,
    )
    const line = `fuzz one.yaml --controller ${sound} --exhaustive 1 --jobs 1`
    // A call, a patch and the call that the patch sets off: each fails, loses its answer, or ends in a crash.
    const bound = "Every choice of up to 1 fault at the scenario's 3 requests: 9 histories.\n"
    const { status, out } = await cli(line)
    expect([status, out.startsWith(bound), out.endsWith(bound)]).toEqual([0, true, true])
    expect((await cli(`${line} --shard 1/3`)).out).toContain('only 3 of the 9 within the bound were played')
    expect(await cli('fuzz --exhaustive 1')).toMatchObject({ status: 2 })
  })

  test('--vary edits a kind whose CRD is in a file, and writes a finding that run replays', async () => {
    copyFileSync('docs/examples/machine-crd.yaml', join(folder, 'crd.yaml'))
    const machine = '{ apiVersion: example.com/v1, kind: Machine, metadata: { name: m }, spec: { zone: a } }'
    const steps = `[{ apply: crd.yaml }, { apply: ${machine} }]`
    save('m.yaml', `{ version: 1, name: s, controllers: [], clusters: [{ name: hub }], steps: ${steps} }`)
    const check = "({ after }) => after?.kind !== 'Machine' || !!after.spec.zone"
    save(
      'zoned.ts',
      `export const controllers = []\nexport const invariants = [{ name: 'zoned', afterWrite: ${check} }]`,
    )
    const { status, out } = await cli(
      'fuzz m.yaml --controller zoned.ts --vary Machine --vary machines --jobs 1 --json',
    )
    const [{ file, yaml }] = JSON.parse(out).findings
    expect([status, yaml]).toEqual([1, expect.stringContaining('../crd.yaml')])
    expect((await cli(`run ${file} --controller zoned.ts`)).out).toContain('invariant zoned is broken')
    expect(await cli('fuzz --vary Machine')).toMatchObject({ status: 2 })
  })

  test("a finding names the scenario's files, and a throw shows its place in the source in every output", async () => {
    const throwing = `  const wanted: Array<string> = []; if (!result.right) throw new Error('no copy' + wanted)`
    save(
      'brittle.ts',
      `import { apply, attempt } from 'fleetwright'
function* reconcile() {
  const result = yield* attempt(apply({ apiVersion: 'v1', kind: 'Secret', metadata: { namespace: 'default', name: 's' } }))
${throwing}
}
export const controllers = [{ name: 'brittle', watches: [{ apiVersion: 'v1', kind: 'ConfigMap', namespace: 'default' }], reconcile }]`,
    )
    save('app.yaml', '{ apiVersion: v1, kind: ConfigMap, metadata: { name: from-a-file } }')
    save(
      'app-story.yaml',
      '{ version: 1, name: s, controllers: [brittle], clusters: [{ name: hub }], steps: [{ apply: ./app.yaml }, { wait: 1s }] }',
    )
    const place = `brittle.ts:4:${throwing.indexOf('new Error') + 1}`
    const { out } = await cli('fuzz app-story.yaml --controller brittle.ts --jobs 1 --out deep/down')
    expect(out).toContain('apply: ../../app.yaml')
    expect(out).toContain(place)
    const replay = /Reproduce with: npx fleetwright (.*)/.exec(out)[1]
    const { status, out: json } = await cli(`${replay} --json --trace t.jsonl --report r.html --junit j.xml`)
    expect(status).toBe(1)
    const files = ['t.jsonl', 'r.html', 'j.xml'].map((file) => readFileSync(join(folder, file), 'utf8'))
    for (const output of [json, ...files]) expect(output).toContain(place)
    expect(files[0]).not.toContain(folder)
  })

  test('three jobs find what one thread does, and run replays it', async () => {
    const { findings, ...counts } = fuzz({ controllers, generators, invariants, services })
    const { history, yaml } = findings[0]!
    expect(history).toBeGreaterThan(0)
    const { status, out } = await cli('fuzz --controller tally.ts --jobs 3 --json')
    const result = JSON.parse(out)
    expect(status).toBe(1)
    expect(result).toMatchObject({ ...counts, passed: false, findings: [{ history, yaml }] })
    const { file, reproduce } = result.findings[0]
    expect(file).toBe(`findings/doubles-are-even-seed-1-history-${history}.yaml`)
    expect(readFileSync(join(folder, file), 'utf8')).toBe(yaml)
    const replay = await cli(reproduce.replace('npx fleetwright ', ''))
    expect(replay.status).toBe(1)
    expect(replay.out).toMatch(/doubles\/are even[^]*27 is odd/)
  })

  test('shards add up to the whole campaign, with I counted from 1 or from 0', async () => {
    const whole = fuzz({ controllers, generators: generatorsUpTo(12), invariants, services, runs: 15 })
    const shard = async (name) =>
      JSON.parse((await cli(`fuzz --controller ${sound} --runs 15 --jobs 1 --json --shard ${name}`)).out)
    const [first, last] = await Promise.all(['1/2', '2/2'].map(shard))
    expect(first.histories + last.histories).toBe(15)
    expect(first.virtualMs + last.virtualMs).toBeCloseTo(whole.virtualMs)
    expect(first.branches.gone + last.branches.gone).toBe(whole.branches['gone'])
    expect(first).toMatchObject({ passed: true, unreached: expect.arrayContaining(['never logged']) })
  })

  test('adds faults to a scenario, until the duration is over', async () => {
    const object =
      '{ apiVersion: v1, kind: ConfigMap, metadata: { name: a, labels: { tally: x } }, data: { n: "2" } }'
    const story = `{ version: 1, name: s, controllers: [tally], clusters: [{ name: hub }], steps: [{ apply: ${object} }] }`
    const { status, out, err } = await cli(
      `fuzz ${save('story.yaml', story)} --controller ${sound} --duration 100ms --jobs 1`,
    )
    expect([status, err]).toEqual([0, ''])
    expect(out).toMatch(/^Played \d+ histor[^]*Faults injected:\n {2}crash [^]*Passed/)
  })

  test('SIGINT prints the summary, although a controller hangs', async () => {
    const hanging = `export { generators } from './tally.ts'
      import { writeSync } from 'node:fs'
      export const controllers = [{ name: 'hangs', watches: [{ apiVersion: 'v1', kind: 'Namespace' }],
        *reconcile() { writeSync(2, 'hanging'); for (;;); } }]`
    const module = join(folder, save('hanging.ts', hanging))
    const command = [builtCommand(), 'fuzz', '--jobs', '1', '--controller', module]
    const child = spawn(process.execPath, command)
    let out = ''
    child.stdout.on('data', (chunk) => (out += chunk))
    child.stderr.once('data', () => child.kill('SIGINT'))
    expect(await once(child, 'close')).toEqual([130, null])
    expect(out).toMatch(/^Played 0 histories[^]*Interrupted/)
  })

  test.each([
    ['--runs 0', 'a whole number from 1'],
    ['--jobs many', 'a whole number from 1'],
    ['--shard 3/2', 'Expected I/N'],
    ['--shard 0/0', 'Expected I/N'],
    ['--duration 5', '--duration must be'],
    ['--duration 0s', '--duration must be'],
    ['--out tally.ts', 'it is not a folder'],
    [
      `--jobs 1 --controller ${save('bare.ts', "export { controllers } from './tally.ts'")}`,
      'named generators',
    ],
  ])('refuses %s', async (flags, cause) => {
    expect(await cli(`fuzz ${flags}`)).toEqual({ status: 2, out: '', err: expect.stringContaining(cause) })
  })
})

test.each([
  ['{ name: "a", atrest() {} }', 'atrest'],
  ['{ name: "a" }', 'needs afterWrite, atRest or start'],
  ['{ name: "a", async atRest() {} }', 'neither async'],
  ['{ name: "a", atRest() {} }, { name: "a", atRest() {} }', 'two invariants are named "a"'],
])('run refuses the invariants %s', async (list, cause) => {
  const module = save(`bad-${list.length}.ts`, `export const invariants = [${list}]`)
  expect(await cli(`run --controller ${module}`)).toMatchObject({
    status: 2,
    err: expect.stringContaining(cause),
  })
})

import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { Ajv } from 'ajv'
import { afterAll, describe, expect, it } from 'vitest'
import { parse } from 'yaml'
import { builtMain } from '../../built-package.js'

const folder = mkdtempSync(join(tmpdir(), 'fleetwright-'))
afterAll(() => rmSync(folder, { recursive: true }))
const saved = (name) => readFileSync(join(folder, name), 'utf8')

async function cli(...argv) {
  let out = ''
  const write = (text) => (out += text)
  const status = await builtMain(argv, {
    workingFolder: folder,
    env: {},
    isTerminal: false,
    out: write,
    err: write,
  })
  return { status, out }
}

describe('--report and --junit', () => {
  it('give one test a scenario, and no Secret value in any encoding', async () => {
    writeFileSync(
      join(folder, 'odd.yaml'),
      'version: 1\nname: "a <b> & \\"c\\" \\x01"\nclusters: [{ name: hub }]\nsteps: [{ wait: 1s }]',
    )
    const { status } = await cli(
      'run',
      'odd.yaml',
      resolve('docs/examples/outage.yaml'),
      '--junit',
      'r.xml',
      '--report',
      'r.html',
    )
    expect(status).toBe(1)
    expect(saved('r.xml')).toContain('<testsuite name="fleetwright" tests="2" failures="1"')
    expect(saved('r.xml')).toMatch(
      /<testcase name="a &#60;b&#62; &#38; &#34;c&#34; \\\w+" classname="odd.yaml" time="[\d.]+"\/>/,
    )
    expect(saved('r.xml')).toMatch(/<failure type="step".*step 8 failed.*Reproduce with/s)
    expect(saved('r.html')).toContain('data.password: (hidden)')
    for (const secret of ['swordfish', btoa('swordfish')])
      expect(saved('r.html') + saved('r.xml')).not.toContain(secret)
  })

  it('refuse to share one file', async () => {
    expect(await cli('run', '--junit', 'same', '--report', 'same')).toMatchObject({
      status: 2,
      out: expect.stringContaining('cannot write same'),
    })
  })

  it('show what the fuzzer found', async () => {
    writeFileSync(
      join(folder, 'bug.ts'),
      `import fc from 'fast-check'
       const kind = { apiVersion: 'v1', kind: 'ConfigMap' }
       export const controllers = [{ name: 'bug', watches: [kind], *reconcile() { throw new Error('slip') } }]
       const edit = fc.constant({ apply: { ...kind, metadata: { name: 'a' } } })
       export const generators = [{ name: 'maps', setting: { clusters: [{ name: 'hub' }] }, actions: { edit } }]`,
    )
    expect(
      (await cli('fuzz', '--controller', 'bug.ts', '--jobs', '1', '--report', 'f.html', '--junit', 'f.xml'))
        .status,
    ).toBe(1)
    expect(saved('f.html')).toContain('invariant does-not-throw is broken')
    expect(saved('f.xml')).toContain('<failure type="does-not-throw"')
  })
})

describe('fleetwright schema', () => {
  const checker = async (format) =>
    new Ajv({ strict: false }).compile(JSON.parse((await cli('schema', format)).out))

  it('accepts every scenario that the tests play, and refuses slips', async () => {
    const accepts = await checker('scenario')
    const files = readdirSync('test/scenarios', { recursive: true }).filter((file) => file.endsWith('.yaml'))
    expect(files.length).toBeGreaterThan(50)
    expect(
      files.filter(
        (file) => !accepts(parse(readFileSync(join('test/scenarios', file), 'utf8'), { merge: true })),
      ),
    ).toEqual([])
    const slips = [
      { wait: 'soon' },
      { wiat: '1s' },
      { wait: '1s', heal: 'hub' },
      { crash: { afterWrites: -1 } },
    ]
    expect(
      slips.filter((step) => accepts({ version: 1, name: 'a', clusters: [{ name: 'hub' }], steps: [step] })),
    ).toEqual([])
  })

  it('checks a configuration', async () => {
    const accepts = await checker('config')
    const config = {
      version: 1,
      hub: { context: 'hub' },
      members: [{ context: 'eu', labels: { env: 'prod' } }],
    }
    expect(
      [config, { ...config, version: 2 }, { ...config, member: [] }].map((each) => accepts(each)),
    ).toEqual([true, false, false])
  })
})

it('writes no value that came out of a Secret, not even where pods inherit it', async () => {
  const file = resolve('test/scenarios/selection/unwrap-secret.yaml')
  const { status, out } = await cli('run', file, '--report', 'u.html', '--trace', 'u.jsonl')
  expect(status).toBe(0)
  expect(saved('u.html')).toContain('env[0].value')
  expect(out + saved('u.html') + saved('u.jsonl')).not.toContain('hush')
})

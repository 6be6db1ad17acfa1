import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { serve } from 'fleetwright/node'
import { afterAll, expect, it, onTestFinished } from 'vitest'
import { stringify } from 'yaml'
import { main } from '../../../adapters/cli/program.js'
import { kubeconfigOf, writeKubeconfig } from '../../../adapters/server/kubeconfig.js'
import { copier } from '../../../docs/examples/copier.js'
import { configMap } from './samples.js'
import { builtCommand } from '../../built-package.js'

const folder = mkdtempSync(join(tmpdir(), 'fleetwright-serve-'))
afterAll(() => rmSync(folder, { recursive: true }))
const MAPS = '/api/v1/namespaces/default/configmaps'
const scenario = (steps) => ({
  version: 1 as const,
  name: 'served',
  clusters: [{ name: 'hub' }, { name: 'eu' }],
  steps,
})

async function failing(...argv) {
  let err = ''
  const io = {
    workingFolder: folder,
    env: {},
    isTerminal: false,
    out: () => undefined,
    err: (text) => (err += text),
  }
  return { status: await main(['serve', ...argv], io), err }
}

it('serves a fleet whose steps end now, and whose controllers go on', async () => {
  const steps = [{ apply: configMap('early') }, { expectQuiet: '2h' }, { apply: configMap('late') }]
  const fleet = await serve({
    scenario: { ...scenario(steps), controllers: ['copier'] },
    controllers: [copier],
  })
  onTestFinished(() => fleet.close())
  const headers = { 'content-type': 'application/json' }
  await fetch(fleet.url + MAPS, {
    method: 'POST',
    headers,
    body: JSON.stringify(configMap('shared', {}, { labels: { share: 'yes' } })),
  })
  const { items } = await (await fetch(fleet.clusters[0]!.url + MAPS)).json()
  const hoursAgo = items.map(({ metadata }) =>
    Math.floor((Date.now() - Date.parse(metadata.creationTimestamp)) / 3.6e6),
  )
  expect(hoursAgo).toEqual([2, 0, 0])
  await expect
    .poll(async () => (await fetch(`${fleet.clusters[1]!.url}${MAPS}/shared`)).status, { timeout: 30_000 })
    .toBe(200)
})

it('serves nothing after a failed step', async () => {
  const broken = scenario([{ expect: configMap('missing') }])
  await expect(serve({ scenario: broken })).rejects.toThrow(/the scenario failed.*missing/s)
  writeFileSync(join(folder, 'broken.json'), JSON.stringify(broken))
  expect(await failing('broken.json')).toEqual({ status: 1, err: expect.stringContaining('missing') })
})

it('names a bad option, a missing file and a port that is taken', async () => {
  const fleet = await serve()
  onTestFinished(() => fleet.close())
  await expect(serve({ port: -1 })).rejects.toThrow(/serve:.*port/s)
  expect(await failing('--port', '65536')).toEqual({ status: 2, err: expect.stringContaining('0 to 65535') })
  expect(await failing('absent.yaml')).toEqual({ status: 2, err: expect.stringContaining('absent.yaml') })
  expect(await failing('--port', new URL(fleet.url).port)).toEqual({
    status: 2,
    err: expect.stringContaining('in use'),
  })
})

const ours = JSON.parse(kubeconfigOf([{ name: 'hub', url: 'http://127.0.0.1:1' }]))

it.each([
  ['other text', 'notes: ['],
  [
    'a cluster of the user',
    stringify({ ...ours, clusters: [...ours.clusters, { name: 'prod', cluster: {} }] }),
  ],
  ['a credential', stringify({ ...ours, users: [{ name: 'fleetwright', user: { token: 't' } }] })],
])('leaves a kubeconfig with %s alone', async (_, text) => {
  writeFileSync(join(folder, 'theirs'), text)
  expect(await failing('--write-kubeconfig', 'theirs')).toEqual({
    status: 2,
    err: expect.stringContaining('cannot write theirs'),
  })
  expect(readFileSync(join(folder, 'theirs'), 'utf8')).toBe(text)
})

it.each(['', JSON.stringify(ours), stringify(ours)])(
  'replaces an empty file or its own (%#)',
  async (text) => {
    writeFileSync(join(folder, 'own'), text)
    await writeKubeconfig('own', folder, 'new')
    expect(readFileSync(join(folder, 'own'), 'utf8')).toBe('new')
  },
)

it.each(['SIGINT', 'SIGTERM'] as const)(
  'prints its URL, and stops on %s with a watch open',
  async (signal) => {
    const file = join(folder, signal)
    const child = spawn(process.execPath, [builtCommand(), 'serve', '--write-kubeconfig', file])
    onTestFinished(() => void child.kill('SIGKILL'))
    const url = /^Serving on (http:\/\/127\.0\.0\.1:\d+)\n/.exec(String(await once(child.stdout, 'data')))![1]
    expect(readFileSync(file, 'utf8')).toContain(url)
    expect((await fetch(`${url}${MAPS}?watch=true`)).status).toBe(200)
    child.kill(signal)
    expect(await once(child, 'exit')).toEqual([0, null])
  },
)

it("shows where a controller threw, at the line and column of the user's own file", async () => {
  const module = join(folder, 'throws.ts')
  const source = [
    '// Compiling drops these types and joins lines, so only a source map finds the place.',
    'interface Unused {',
    '  readonly field: string',
    '}',
    '',
    "const fail = (name: string): never => { throw new Error('no such luck for ' + name) }",
    "const watches = [{ apiVersion: 'v1', kind: 'Namespace' }]",
    "export const controllers = [{ name: 'mine', watches, *reconcile(target: { name: string }) { fail(target.name) } }]",
  ]
  writeFileSync(module, source.join('\n'))
  const child = spawn(process.execPath, [builtCommand(), 'serve', '--controller', module])
  onTestFinished(() => void child.kill('SIGKILL'))
  let err = ''
  child.stderr.on('data', (text) => (err += text))
  const place = `throws.ts:6:${source[5].indexOf('new Error') + 1}`
  await expect
    .poll(() => err, { timeout: 40_000 })
    .toMatch(new RegExp(`^error: mine: .*no such luck for default\\n  at fail \\(.*${place}\\)$`, 'm'))
})

it('collects unless it is told not to, with a scenario too', async () => {
  const owner = { apiVersion: 'v1', kind: 'Secret', name: 'none', uid: 'none' }
  const body = JSON.stringify({ metadata: { name: 'orphan', ownerReferences: [owner] } })
  const fleets = [
    await serve({ collect: false }),
    await serve({ collect: false, scenario: scenario([{ apply: configMap('a') }]) }),
    await serve(),
  ]
  for (const { url, close } of fleets) {
    onTestFinished(close)
    await fetch(url + MAPS, { method: 'POST', body, headers: { 'content-type': 'application/json' } })
  }
  const statuses = () =>
    Promise.all(fleets.map(async ({ url }) => (await fetch(`${url}${MAPS}/orphan`)).status))
  await expect.poll(statuses, { timeout: 30_000 }).toEqual([200, 200, 404])
  expect(await statuses()).toEqual([200, 200, 404])
})

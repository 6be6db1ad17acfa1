import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { startApiServer } from '../../../adapters/envtest/api-server.js'
import { startEtcd } from '../../../adapters/envtest/etcd.js'
import { Flags } from '../../../adapters/envtest/flags.js'
import { rawClient } from '../../live/servers/http-client.js'
import { claimPort } from '../../live/servers/ports.js'
import { authority } from './certificates.js'
import {
  apiServerFlags,
  etcdFlags,
  printedAssets,
  startControlPlane,
  untilServed,
  writeCredentials,
} from './control-plane.js'
import { builtPackage } from '../../built-package.js'

const MAPS = '/api/v1/namespaces/default/configmaps'
const PATIENCE = { timeout: 40_000 }
const ORPHAN = {
  metadata: {
    name: 'orphan',
    ownerReferences: [{ apiVersion: 'v1', kind: 'Secret', name: 'none', uid: 'none' }],
  },
}

const folder = mkdtempSync(join(tmpdir(), 'fleetwright-'))
const credentials = writeCredentials(folder)
let built, assets
beforeAll(() => {
  built = builtPackage()
  assets = printedAssets(built, { XDG_CACHE_HOME: folder })
}, 120_000)
afterAll(() => rmSync(folder, { recursive: true }))

async function started(options) {
  const plane = await startControlPlane(assets, credentials, options)
  onTestFinished(plane.stop)
  return {
    ...plane,
    statusOf: async (path, client = plane.client) => (await client.request('GET', path)).status,
  }
}

test('users come by certificate or token, ignored flags are named, and SIGTERM ends both programs', async () => {
  const tokens = join(folder, 'tokens.csv')
  writeFileSync(tokens, 'secret,boss,1,"a,system:masters"\nother,clerk,2\n')
  const flags = [
    '--token-auth-file',
    tokens,
    '-v=4',
    '--feature-gates=A=true',
    '--enable-admission-plugins=Priority,AlwaysPullImages',
  ]
  const { url, apiServer, clientOf, statusOf, stop } = await started({ flags })
  const users = [
    credentials.admin,
    credentials.users.user('clerk'),
    authority(folder, 'strangers').user('stranger', 'system:masters'),
  ]
  const clients = [
    ...users.map(clientOf),
    ...['secret', 'other', 'wrong'].map((token) => rawClient({ url, token, caFile: credentials.caFile })),
  ]
  expect(await Promise.all(clients.map((client) => statusOf(MAPS, client)))).toEqual([
    200, 403, 401, 200, 403, 401,
  ])
  expect(await stop()).toEqual([
    [0, null],
    [0, null],
  ])
  expect(apiServer.errors.split('\n').filter((line) => line.startsWith('warning'))).toEqual([
    'warning: ignoring --enable-admission-plugins=AlwaysPullImages: not modelled',
    'warning: ignoring --feature-gates: not modelled',
  ])
})

test('nothing is collected, unless the variable says so', async () => {
  const bare = await started()
  const full = await started({ env: { FLEETWRIGHT_ENVTEST_CONTROLLERS: 'true' } })
  for (const { client } of [bare, full]) await client.request('POST', MAPS, { body: ORPHAN })
  await expect.poll(() => full.statusOf(`${MAPS}/orphan`), PATIENCE).toBe(404)
  const readEach = (path, read) =>
    Promise.all([bare, full].map(async ({ client }) => read((await client.request('GET', path)).body)))
  const view = '/apis/rbac.authorization.k8s.io/v1/clusterroles/view'
  await expect.poll(() => readEach(view, ({ rules }) => rules?.length > 0), PATIENCE).toEqual([false, true])
  expect(await readEach('/api/v1/nodes', ({ items }) => items.length)).toEqual([0, 3])
  expect(await bare.statusOf(`${MAPS}/orphan`)).toBe(200)
})

test('a stand-in ends when its parent is killed', async () => {
  const { port, release } = await claimPort()
  onTestFinished(release)
  const url = `http://127.0.0.1:${port}`
  const parent = spawn('/bin/sh', [
    '-c',
    '"$@" & wait',
    'sh',
    join(assets, 'etcd'),
    ...etcdFlags(folder, url),
  ])
  await untilServed({ url }, '/health')
  parent.kill('SIGKILL')
  // The stand-in holds the pipes open for as long as it lives.
  await once(parent, 'close')
  await expect(fetch(`${url}/health`)).rejects.toThrow()
})

test('a refusal is one line and status 2', () => {
  expect(spawnSync(join(assets, 'kube-apiserver'), ['--secure-port=0'], { encoding: 'utf8' })).toMatchObject({
    status: 2,
    stderr: 'error: --secure-port must be between 1 and 65535, not "0"\n',
  })
})

test.each([
  ['--bind-address=0.0.0.0', 'not on loopback'],
  ['--bind_address=::', 'not on loopback'],
  ['--bind-address=192.0.2.1', 'not on loopback'],
  ['--cert-dir=/missing', 'cannot read /missing/apiserver.crt'],
  [`--tls-private-key-file=${join(folder, 'admin.key')}`, 'cannot use the serving certificate'],
  ['--service-cluster-ip-range=10.0.0.0/30', 'at least 8 addresses'],
  ['--disable-admission-plugins=Typo', '"Typo" is unknown'],
  ['--enable-admission-plugins=ServiceAccount', 'both enabled and disabled'],
  ['word', 'not a flag'],
])('kube-apiserver refuses %s', async (flag, cause) => {
  const start = async () =>
    startApiServer(new Flags([...apiServerFlags(folder, 1, 'unused'), flag]), {}, () => undefined)
  await expect(start).rejects.toThrow(cause)
})

test('a value of the variable that means nothing is refused', async () => {
  const flags = new Flags(apiServerFlags(folder, 1, 'unused'))
  await expect(
    startApiServer(flags, { FLEETWRIGHT_ENVTEST_CONTROLLERS: 'ture' }, () => undefined),
  ).rejects.toThrow('must be true')
})

test.each(['http://127.0.0.1:1,http://0.0.0.0:1', 'https://127.0.0.1:1', 'none'])(
  'etcd refuses to listen on %s',
  async (urls) => {
    await expect(startEtcd(new Flags([`--listen-client-urls=${urls}`]))).rejects.toThrow(
      /not on loopback|not an http/,
    )
  },
)

import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { vi } from 'vitest'
import { rawClient } from '../../live/servers/http-client.js'
import { claimPort } from '../../live/servers/ports.js'
import { authority } from './certificates.js'

const PATIENCE = { timeout: 120_000, interval: 50 }

export const printedAssets = (built, env) =>
  execFileSync(process.execPath, [join(built, 'adapters/cli/main.js'), 'envtest'], {
    env,
    encoding: 'utf8',
  }).slice(0, -1)

/** What envtest puts in its `--cert-dir`. */
export function writeCredentials(folder) {
  const [servers, users] = [authority(folder, 'servers'), authority(folder, 'client-cert-auth-ca')]
  servers.server('apiserver')
  authority(folder, 'sa-signer')
  return { folder, caFile: servers.file, users, admin: users.user('admin', 'system:masters') }
}

export const etcdFlags = (folder, url) => [
  `--advertise-client-urls=${url}`,
  `--data-dir=${join(folder, `etcd-${new URL(url).port}`)}`,
  `--listen-client-urls=${url}`,
  '--listen-peer-urls=http://localhost:0',
  '--unsafe-no-fsync=true',
]

export const apiServerFlags = (folder, port, etcdUrl) => [
  '--allow-privileged=true',
  '--authorization-mode=RBAC',
  '--bind-address=127.0.0.1',
  `--cert-dir=${folder}`,
  `--client-ca-file=${join(folder, 'client-cert-auth-ca.crt')}`,
  '--disable-admission-plugins=ServiceAccount',
  `--etcd-servers=${etcdUrl}`,
  `--secure-port=${port}`,
  `--service-account-issuer=https://127.0.0.1:${port}/`,
  `--service-account-key-file=${join(folder, 'sa-signer.crt')}`,
  `--service-account-signing-key-file=${join(folder, 'sa-signer.key')}`,
  '--service-cluster-ip-range=10.0.0.0/24',
]

/** Waits until a path answers 200. */
export async function untilServed(address, path) {
  const client = rawClient(address)
  const isServed = async () => (await client.request('GET', path).catch(() => undefined))?.status === 200
  await vi.waitUntil(isServed, PATIENCE).finally(() => client.close())
}

/** Runs a program as envtest does: first for its flags, then until its probe answers, and ends it with SIGTERM. */
async function launch(path, flags, env, ready) {
  const help = execFileSync(path, ['--help'], { env, encoding: 'utf8', stdio: 'pipe' })
  const child = spawn(path, flags, { env, stdio: ['ignore', 'ignore', 'pipe'] })
  const program = { help, errors: '', stop: () => (child.kill(), ended) }
  child.stderr.on('data', (text) => (program.errors += text))
  const ended = once(child, 'close')
  await Promise.race([
    ready(),
    ended.then(() => Promise.reject(new Error(`${path} ended: ${program.errors}`))),
  ])
  return program
}

export async function startControlPlane(assets, { folder, caFile, admin }, { flags = [], env = {} } = {}) {
  const claims = [await claimPort(), await claimPort()]
  const [etcdUrl, url] = [`http://127.0.0.1:${claims[0].port}`, `https://127.0.0.1:${claims[1].port}`]
  const etcd = await launch(join(assets, 'etcd'), etcdFlags(folder, etcdUrl), env, () =>
    untilServed({ url: etcdUrl }, '/health'),
  )
  const allFlags = [...apiServerFlags(folder, claims[1].port, etcdUrl), ...flags]
  const apiServer = await launch(join(assets, 'kube-apiserver'), allFlags, env, () =>
    untilServed({ url, caFile }, '/healthz'),
  )
  const clients = []
  const clientOf = ({ cert, key }) => clients[clients.push(rawClient({ url, caFile, cert, key })) - 1]
  async function stop() {
    for (const client of clients) client.close()
    const endings = [await apiServer.stop(), await etcd.stop()]
    for (const claim of claims) claim.release()
    return endings
  }
  return { url, etcdUrl, apiServer, client: clientOf(admin), clientOf, stop }
}

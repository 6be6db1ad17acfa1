import { generateKeyPairSync, randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { type RawClient, rawClient } from './http-client.js'
import { findProgram } from './programs.js'
import { type Supervisor, supervise } from './supervisor.js'

export interface RealServer {
  readonly name: string
  readonly url: string
  readonly token: string
  readonly caFile: string
}

export interface RealServers {
  readonly servers: readonly RealServer[]
  /** The path of a kubeconfig with one context a server; the first is current. */
  readonly kubeconfig: string
  /** Freezes or thaws one API server. Its connections stay open. */
  signal(name: string, signal: 'SIGSTOP' | 'SIGCONT'): void
  kill(name: string): Promise<void>
  /** Starts a killed server on its old port and data, and waits until it is ready. */
  restart(name: string): Promise<void>
  stop(): Promise<void>
}

const startLimitMs = 120_000
const firstServiceOctet = 96

/** Starts one etcd and a kube-apiserver for each name, on loopback. Server `i` has Services in 10.(96+i).0.0/16. */
export async function startRealServers(names: readonly string[]): Promise<RealServers> {
  checkNames(names)
  const etcd = findProgram('etcd')
  const apiServer = findProgram('kube-apiserver')
  const [clientPort, peerPort, ...ports] = await freePorts(names.length + 2)
  const supervisor = supervise()
  try {
    const { folder } = supervisor
    const etcdUrl = `http://127.0.0.1:${clientPort}`
    const token = writeCredentials(folder)
    supervisor.start('etcd', etcd, etcdFlags(folder, etcdUrl, `http://127.0.0.1:${peerPort}`))
    const flags = new Map<string, string[]>()
    const startServer = (name: string) =>
      supervisor.start(`kube-apiserver-${name}`, apiServer, flags.get(name)!)
    const servers = names.map((name, index) => {
      const certificates = join(folder, 'certificates', name)
      flags.set(name, [
        ...sharedFlags(folder),
        `--etcd-servers=${etcdUrl}`,
        `--etcd-prefix=/${name}`,
        `--cert-dir=${certificates}`,
        `--secure-port=${ports[index]}`,
        // With a range each, a cluster IP that was copied by mistake is refused.
        `--service-cluster-ip-range=10.${firstServiceOctet + index}.0.0/16`,
      ])
      startServer(name)
      return {
        name,
        url: `https://127.0.0.1:${ports[index]}`,
        token,
        caFile: join(certificates, 'apiserver.crt'),
      }
    })
    for (const server of servers) await untilReady(server, supervisor)
    const kubeconfig = join(folder, 'kubeconfig')
    writeFileSync(kubeconfig, JSON.stringify(kubeconfigOf(servers)), { mode: 0o600 })
    return {
      servers,
      kubeconfig,
      signal: (name, signal) => supervisor.signal(`kube-apiserver-${name}`, signal),
      kill: (name) => supervisor.crash(`kube-apiserver-${name}`),
      restart(name) {
        startServer(name)
        return untilReady(servers[names.indexOf(name)]!, supervisor)
      },
      stop: supervisor.stop,
    }
  } catch (error) {
    await supervisor.stop()
    throw error
  }
}

function checkNames(names: readonly string[]): void {
  const legal = names.every((name) => /^[a-z0-9][-a-z0-9.]*$/.test(name))
  const fits = names.length > 0 && firstServiceOctet + names.length <= 256
  if (!legal || !fits || new Set(names).size < names.length) {
    throw new Error(
      `startRealServers: names must be 1 to 160 distinct DNS names, not ${JSON.stringify(names)}`,
    )
  }
}

/** All are held open together, so that none is handed out twice. */
async function freePorts(count: number): Promise<number[]> {
  const listeners = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'))
  await Promise.all(listeners.map((listener) => once(listener, 'listening')))
  const ports = listeners.map((listener) => (listener.address() as AddressInfo).port)
  await Promise.all(listeners.map((listener) => once(listener.close(), 'close')))
  return ports
}

function writeCredentials(folder: string): string {
  const token = randomBytes(16).toString('hex')
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 })
  writeFileSync(join(folder, 'tokens.csv'), `${token},admin,1,system:masters\n`)
  writeFileSync(join(folder, 'accounts.key'), privateKey.export({ type: 'pkcs1', format: 'pem' }))
  return token
}

const etcdFlags = (folder: string, clientUrl: string, peerUrl: string) => [
  `--data-dir=${join(folder, 'etcd')}`,
  `--listen-client-urls=${clientUrl}`,
  `--advertise-client-urls=${clientUrl}`,
  `--listen-peer-urls=${peerUrl}`,
  `--initial-advertise-peer-urls=${peerUrl}`,
  `--initial-cluster=default=${peerUrl}`,
]

const sharedFlags = (folder: string) => [
  '--bind-address=127.0.0.1',
  '--advertise-address=127.0.0.1',
  '--endpoint-reconciler-type=none',
  `--service-account-key-file=${join(folder, 'accounts.key')}`,
  `--service-account-signing-key-file=${join(folder, 'accounts.key')}`,
  '--service-account-issuer=https://kubernetes.default.svc',
  `--token-auth-file=${join(folder, 'tokens.csv')}`,
  '--authorization-mode=RBAC',
  // No controller manager runs to make the `default` ServiceAccount that this plugin asks of every pod.
  '--disable-admission-plugins=ServiceAccount',
  '--allow-privileged',
]

async function untilReady(server: RealServer, supervisor: Supervisor): Promise<void> {
  const deadlineMs = Date.now() + startLimitMs
  while (!(await isReady(server))) {
    supervisor.assertRunning()
    if (Date.now() > deadlineMs) {
      const label = `kube-apiserver-${server.name}`
      throw new Error(`${label} is not ready after ${startLimitMs / 1000} s:\n${supervisor.logTail(label)}`)
    }
    await sleep(200)
  }
}

async function isReady(server: RealServer): Promise<boolean> {
  let client: RawClient | undefined
  try {
    client = rawClient(server)
    // These two are made in the background, and a test would otherwise see them appear.
    const paths = ['/readyz', '/api/v1/namespaces/default', '/api/v1/namespaces/default/services/kubernetes']
    for (const path of paths) if ((await client.request('GET', path)).status !== 200) return false
    return true
  } catch {
    // The certificate is not written yet, or the port is not open.
    return false
  } finally {
    client?.close()
  }
}

const kubeconfigOf = (servers: readonly RealServer[]) => ({
  apiVersion: 'v1',
  kind: 'Config',
  clusters: servers.map(({ name, url, caFile }) => ({
    name,
    cluster: { server: url, 'certificate-authority': caFile },
  })),
  users: [{ name: 'admin', user: { token: servers[0]!.token } }],
  contexts: servers.map(({ name }) => ({ name, context: { cluster: name, user: 'admin' } })),
  'current-context': servers[0]!.name,
})

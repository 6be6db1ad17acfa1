import { generateKeyPairSync, randomBytes } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { type RawClient, rawClient } from './http-client.js'
import { claimPort } from './ports.js'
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
  /** The writes that `auditedUser` has sent to one server, each as `verb path`. */
  auditedWrites(name: string): string[]
  stop(): Promise<void>
}

interface RealServerOptions {
  readonly auditedUser?: string
  /** Runs the admission plugin that gives each pod its account's token. The account must then exist. */
  readonly admitsAccounts?: boolean
}

const startLimitMs = 120_000
const firstServiceOctet = 96

/** `/readyz` does not wait for these, and a test would otherwise miss them or see them appear. */
const MADE_IN_BACKGROUND = [
  ...['default', 'kube-system', 'kube-public', 'kube-node-lease'].map((name) => `/api/v1/namespaces/${name}`),
  '/api/v1/namespaces/default/services/kubernetes',
  '/api/v1/namespaces/kube-system/configmaps/kube-apiserver-legacy-service-account-token-tracking',
  '/apis/networking.k8s.io/v1/servicecidrs/kubernetes',
  '/openapi/v3/apis/apiextensions.k8s.io/v1',
]

/** Starts one etcd and a kube-apiserver for each name, on loopback. Server `i` has Services in 10.(96+i).0.0/16. */
export async function startRealServers(
  names: readonly string[],
  { auditedUser, admitsAccounts }: RealServerOptions = {},
): Promise<RealServers> {
  checkNames(names)
  const etcd = findProgram('etcd')
  const apiServer = findProgram('kube-apiserver')
  const claims = await Promise.all(Array.from({ length: names.length + 2 }, claimPort))
  const [clientPort, peerPort, ...ports] = claims.map(({ port }) => port)
  const supervisor = supervise()
  async function stop() {
    await supervisor.stop()
    for (const claim of claims) claim.release()
  }
  try {
    const { folder } = supervisor
    const etcdUrl = `http://127.0.0.1:${clientPort}`
    const token = writeCredentials(folder)
    supervisor.start('etcd', etcd, etcdFlags(folder, etcdUrl, `http://127.0.0.1:${peerPort}`))
    const auditLog = (name: string) => join(folder, `audit-${name}.jsonl`)
    const flags = new Map<string, string[]>()
    const startServer = (name: string) =>
      supervisor.start(`kube-apiserver-${name}`, apiServer, flags.get(name)!)
    const servers = names.map((name, index) => {
      const certificates = join(folder, 'certificates', name)
      flags.set(name, [
        ...sharedFlags(folder),
        // No controller manager runs to make the `default` ServiceAccount that this plugin asks of every pod.
        ...(admitsAccounts ? [] : ['--disable-admission-plugins=ServiceAccount']),
        ...(auditedUser ? auditFlags(auditLog(name), auditedUser) : []),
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
      auditedWrites: (name) => writesIn(auditLog(name)),
      stop,
    }
  } catch (error) {
    await stop()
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

/** A request is logged before it is handled, so the log is never behind what a client has seen. */
function auditFlags(log: string, user: string): string[] {
  const verbs = ['create', 'update', 'patch', 'delete', 'deletecollection']
  const rules = [{ level: 'Metadata', users: [user], verbs, omitStages: ['ResponseComplete'] }]
  writeFileSync(`${log}.policy`, JSON.stringify({ apiVersion: 'audit.k8s.io/v1', kind: 'Policy', rules }))
  return [`--audit-policy-file=${log}.policy`, `--audit-log-path=${log}`, '--audit-log-mode=blocking']
}

const writesIn = (log: string) =>
  readFileSync(log, 'utf8')
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line))
    .map(({ verb, requestURI }) => `${verb} ${requestURI.split('?')[0]}`)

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
  // The data is thrown away, and a busy disk would stall every request.
  '--unsafe-no-fsync',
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
  '--allow-privileged',
  // Makes `/readyz` wait for the watch caches, which answer 429 until they are filled.
  '--feature-gates=WatchCacheInitializationPostStartHook=true',
]

async function untilReady(server: RealServer, supervisor: Supervisor): Promise<void> {
  const deadlineMs = Date.now() + startLimitMs
  for (let missing; (missing = await firstMissing(server));) {
    supervisor.assertRunning()
    if (Date.now() > deadlineMs) {
      const label = `kube-apiserver-${server.name}`
      throw new Error(
        `${label} does not serve ${missing} after ${startLimitMs / 1000} s:\n${supervisor.logTail(label)}`,
      )
    }
    await sleep(200)
  }
}

async function firstMissing(server: RealServer): Promise<string | undefined> {
  let client: RawClient | undefined
  try {
    client = rawClient(server)
    for (const path of ['/readyz', ...MADE_IN_BACKGROUND])
      if ((await client.request('GET', path)).status !== 200) return path
    return undefined
  } catch {
    // The certificate is not written yet, or the port is not open.
    return 'any request'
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

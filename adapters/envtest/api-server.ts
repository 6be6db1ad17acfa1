import { join } from 'node:path'
import { stringifyJson } from '../../core/objects/json/json-text.js'
import { blockSize, parseCidr } from '../../core/objects/text/ip.js'
import type { BareOptions } from '../server/fleet.js'
import type { Secure } from '../server/secure.js'
import { accessOf } from './access-flags.js'
import { type Flags, loopbackAddress, readFlagFile } from './flags.js'
import { disabledPluginsOf } from './plugin-flags.js'

const CONTROLLERS = 'FLEETWRIGHT_ENVTEST_CONTROLLERS'
const NODE_COUNT = 3

export const API_SERVER_HELP = `Fleetwright's stand-in for kube-apiserver 1.34: a simulated cluster, held in memory.

  --bind-address IP                    on loopback; 127.0.0.1 by default
  --secure-port N                      6443 by default
  --cert-dir FOLDER                    holds apiserver.crt and apiserver.key
  --tls-cert-file F                    in place of apiserver.crt
  --tls-private-key-file F             in place of apiserver.key
  --client-ca-file F                   signs the certificates of users
  --token-auth-file F                  users by bearer token
  --authorization-mode MODES           RBAC or AlwaysAllow
  --service-account-issuer URL
  --api-audiences NAMES
  --service-cluster-ip-range CIDR      10.0.0.0/24 by default
  --enable-admission-plugins NAMES
  --disable-admission-plugins NAMES

Other flags are ignored, with a warning if they would change behaviour.
${CONTROLLERS}=true runs the garbage collector, namespace deletion, role aggregation and ${NODE_COUNT} nodes.
`

/** Storage, logging, tuning and signing keys: no client can tell that these are ignored. */
const WITHOUT_EFFECT = new RegExp(
  `^(?:${[
    'etcd-.*|storage-.*|advertise-address|endpoint-reconciler-type|service-account-(?:signing-)?key-file',
    'v|vmodule|log.*|alsologtostderr|profiling|contention-profiling|shutdown-.*|(?:default-)?watch-cache.*',
    'max-(?:mutating-)?requests-inflight|enable-priority-and-fairness|permit-(?:port|address)-sharing',
  ].join('|')})$`,
)

type Environment = Readonly<Record<string, string | undefined>>

function controllersOf({ [CONTROLLERS]: value = '' }: Environment): Pick<BareOptions, 'collect' | 'nodes'> {
  if (/^(?:|0|false)$/i.test(value)) return { collect: false }
  if (/^(?:1|true)$/i.test(value)) return { collect: true, nodes: NODE_COUNT }
  if (value === 'no-nodes') return { collect: true }
  throw new Error(`${CONTROLLERS} must be true, false or no-nodes, not ${stringifyJson(value)}`)
}

function portOf(flags: Flags): number {
  const text = flags.text('secure-port') ?? '6443'
  if (/^[1-9]\d*$/.test(text) && Number(text) <= 65535) return Number(text)
  throw new Error(`--secure-port must be between 1 and 65535, not ${JSON.stringify(text)}`)
}

function secureOf(flags: Flags): Secure {
  const address = loopbackAddress('bind-address', flags.text('bind-address') ?? '127.0.0.1')
  const folder = flags.text('cert-dir')
  const read = (flag: string, name: string): string => {
    const path = flags.text(flag)
    if (path) return readFlagFile(flag, path)
    if (folder) return readFlagFile('cert-dir', join(folder, name))
    throw new Error(`the stand-in makes no certificate: give --cert-dir with ${name}, or --${flag}`)
  }
  const authority = flags.text('client-ca-file')
  return {
    address,
    cert: read('tls-cert-file', 'apiserver.crt'),
    key: read('tls-private-key-file', 'apiserver.key'),
    ca: authority && readFlagFile('client-ca-file', authority),
  }
}

function serviceRangeOf(flags: Flags, ignore: (what: string) => void): string {
  const flag = 'service-cluster-ip-range'
  const [first = '10.0.0.0/24', ...others] = flags.text(flag)?.split(',') ?? []
  const range = parseCidr(first)
  if (!range || blockSize(range.family, range.prefixLength) < 8n)
    throw new Error(`--${flag} must be a range of at least 8 addresses, not ${JSON.stringify(first)}`)
  if (others.length > 0) ignore(`--${flag}=${others.join()}: Services have one range`)
  return first
}

export async function startApiServer(
  flags: Flags,
  env: Environment,
  log: (line: string) => void,
): Promise<void> {
  const ignore = (what: string): void => log(`warning: ignoring ${what}`)
  const [port, secure] = [portOf(flags), secureOf(flags)]
  const options = {
    ...controllersOf(env),
    access: accessOf(flags, ignore),
    serviceCIDR: serviceRangeOf(flags, ignore),
    disabledPlugins: disabledPluginsOf(flags, ignore),
  }
  if (!flags.isTrue('allow-privileged'))
    ignore('that --allow-privileged is off: containers may be privileged')
  if (Number(flags.text('insecure-port') ?? 0) !== 0) ignore('--insecure-port: only TLS is served')
  for (const name of flags.unread()) if (!WITHOUT_EFFECT.test(name)) ignore(`--${name}: not modelled`)
  const { serveStandIn } = await import('../server/bare-fleet.js')
  const { url } = await serveStandIn(options, port, secure, log)
  log(`Serving on ${url}`)
}

import { readFileSync } from 'node:fs'
import type { Agent, OutgoingHttpHeaders } from 'node:http'
import type { RequestOptions } from 'node:https'
import { valueAt } from '../../core/objects/json.js'
import { type Access, KubeconfigError, type KubeConfigLike } from './kubeconfig.js'

const REFRESH_MS = 60_000
/** A server that refuses fresh credentials must not make every request start a plugin. */
const MIN_REFRESH_MS = 1_000
const LOOPBACK = /^(localhost|\[::1\]|127(\.\d{1,3}){3})$/

/** All that a request needs in order to reach a server and be let in. */
export interface Route {
  readonly server: URL
  readonly options: RequestOptions & { readonly agent: Agent; readonly headers: OutgoingHttpHeaders }
}

function serverOf(config: KubeConfigLike): URL {
  const address = config.getCurrentCluster()?.server ?? ''
  const server = URL.canParse(address) ? new URL(address) : undefined
  if (server?.protocol === 'https:' || (server?.protocol === 'http:' && LOOPBACK.test(server.hostname)))
    return server
  throw new KubeconfigError('the server must be an https URL, or an http URL on loopback')
}

async function optionsOf(config: KubeConfigLike, server: URL): Promise<Route['options']> {
  // The client skips a cluster's CA when there is no user, and wants plain HTTP declared as unverified.
  const view = Object.create(config, {
    getCurrentUser: { value: () => config.getCurrentUser() ?? { name: 'anonymous' } },
    getCurrentCluster: {
      value: () => ({
        ...config.getCurrentCluster(),
        ...(server.protocol === 'http:' && { skipTLSVerify: true }),
      }),
    },
  }) as KubeConfigLike
  // Set, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn verification off.
  const options = { headers: {} as OutgoingHttpHeaders, rejectUnauthorized: true }
  try {
    await view.applyToHTTPSOptions(options)
    // The client keeps a token file for a minute, and keeps its trailing newline.
    const tokenFile = valueAt(config.getCurrentUser(), 'authProvider', 'config', 'tokenFile')
    if (typeof tokenFile === 'string')
      options.headers['Authorization'] = `Bearer ${readFileSync(tokenFile, 'utf8').trim()}`
  } catch (thrown) {
    // A plugin's output, and so an error about it, may hold a token.
    const [code, path] = [valueAt(thrown, 'code'), valueAt(thrown, 'path')]
    const cause = typeof path === 'string' ? `${path}: ${String(code)}` : 'its credential plugin failed'
    throw new KubeconfigError(`cannot get the credentials of the kubeconfig: ${cause}`)
  }
  return options as unknown as Route['options']
}

/** One cluster's credentials: fetched once for all waiting requests, and again each minute or when refused. */
export class Credentials {
  private route: Promise<Route> | undefined
  private fetchedMs = -Infinity
  private fetching = false
  private kept: { readonly identity: string; readonly agent: Agent } | undefined

  constructor(private readonly access: Access) {}

  current(): Promise<Route> {
    const ageMs = performance.now() - this.fetchedMs
    if (this.route && ageMs < REFRESH_MS) return this.route
    this.fetchedMs = performance.now()
    this.fetching = true
    this.route = this.fetch().finally(() => (this.fetching = false))
    return this.route
  }

  /** Says whether the next request may have other credentials than one that was sent at that time. */
  distrust(sentMs: number): boolean {
    if (this.fetching || this.fetchedMs > sentMs) return true
    if (performance.now() - this.fetchedMs < MIN_REFRESH_MS) return false
    this.route = undefined
    return true
  }

  close(): void {
    this.kept?.agent.destroy()
  }

  private async fetch(): Promise<Route> {
    const config = this.access()
    const server = serverOf(config)
    const options = await optionsOf(config, server)
    const identity = JSON.stringify([
      config.getCurrentCluster(),
      ...[options.ca, options.cert, options.key].map(String),
    ])
    // The client's agent knows the proxy but keeps no connection; it is kept until a certificate changes.
    if (this.kept?.identity !== identity) {
      for (const sockets of Object.values(this.kept?.agent.freeSockets ?? {}))
        sockets?.forEach((socket) => socket.destroy())
      if (this.kept) this.kept.agent.maxFreeSockets = 0
      this.kept = { identity, agent: Object.assign(options.agent, { keepAlive: true }) }
    }
    return { server, options: { ...options, agent: this.kept.agent } }
  }
}

import type { Agent, OutgoingHttpHeaders } from 'node:http'
import type { RequestOptions } from 'node:https'
import { type Fields, valueAt } from '../../../core/objects/json/fields.js'
import { ExecPlugin } from './exec-plugin.js'
import { withChosenLogin } from './chosen-login.js'
import { impersonationHeaders } from './impersonation.js'
import { chooseProxy } from './choose-proxy.js'
import { proxyAgent } from './proxy-agent.js'
import { trustOf, withTrust } from './trust.js'
import { type Access, KubeconfigError, type KubeConfigLike } from './kubeconfig.js'

const REFRESH_MS = 60_000
/** A server that refuses fresh credentials must not make every request start a plugin. */
const MIN_REFRESH_MS = 1_000
/** Ends an unused connection before a load balancer drops it, and a proxy's tunnel that never opens. */
const IDLE_MS = 30_000
const LOOPBACK = /^(localhost|\[::1\]|127(\.\d{1,3}){3})$/

/** All that a request needs in order to reach a server and be let in. */
interface Route {
  readonly server: URL
  readonly proxy: URL | undefined
  readonly compresses: boolean
  readonly options: RequestOptions & { readonly agent: Agent; readonly headers: OutgoingHttpHeaders }
}

function serverOf(config: KubeConfigLike): URL {
  const address = config.getCurrentCluster()?.server ?? ''
  const server = URL.canParse(address) ? new URL(address) : undefined
  if (server?.protocol === 'https:' || (server?.protocol === 'http:' && LOOPBACK.test(server.hostname)))
    return server
  throw new KubeconfigError('the server must be an https URL, or an http URL on loopback')
}

/** The configuration as the client is to see it. */
function viewOf(config: KubeConfigLike, server: URL, user: Fields, plugin: ExecPlugin): KubeConfigLike {
  const cluster = {
    ...config.getCurrentCluster(),
    proxyUrl: undefined,
    // The client wants plain HTTP declared as unverified.
    ...(server.protocol === 'http:' && { skipTLSVerify: true }),
  }
  const authenticators = plugin.authenticatorsOf(config)
  const login = { ...withChosenLogin(user), impersonateUser: undefined }
  return Object.create(config, {
    authenticators: { value: authenticators },
    // 2.x would hand out the agent of the user's own clients, with the certificates that it first saw.
    agentCache: { value: new Map() },
    getCurrentUser: { value: () => login },
    getCurrentCluster: { value: () => cluster },
  }) as KubeConfigLike
}

function causeOf(thrown: unknown): string {
  if (thrown instanceof KubeconfigError) return thrown.message
  // The text of any other error may hold a token.
  const [code, path] = [valueAt(thrown, 'code'), valueAt(thrown, 'path')]
  return typeof path === 'string' ? `${path}: ${String(code)}` : 'its user is not usable'
}

async function optionsOf(config: KubeConfigLike, server: URL, plugin: ExecPlugin): Promise<Route['options']> {
  // The client skips a cluster's CA when there is no user.
  const user = { ...(config.getCurrentUser() ?? { name: 'anonymous' }) }
  // Set, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn verification off.
  const options = { headers: {} as OutgoingHttpHeaders, rejectUnauthorized: true, timeout: IDLE_MS }
  try {
    const view = viewOf(config, server, user, plugin)
    Object.assign(options.headers, impersonationHeaders(user))
    await view.applyToHTTPSOptions(options)
    plugin.accept()
  } catch (thrown) {
    plugin.forget()
    const cause = plugin.failure ?? causeOf(thrown)
    throw new KubeconfigError(`cannot get the credentials of the kubeconfig: ${cause}`)
  }
  const authorization = options.headers['Authorization']
  if (typeof authorization === 'string') options.headers['Authorization'] = authorization.trim()
  return options as unknown as Route['options']
}

/** One cluster's credentials: fetched once for all waiting requests, and again each minute or when refused. */
export class Credentials {
  private route: Promise<Route> | undefined
  /** Outlasts a refresh that fails, as when a file is half written, unless the server has refused it. */
  private lastGood: Route | undefined
  private fetchedMs = -Infinity
  private staleMs = -Infinity
  private fetching = false
  private kept: { readonly identity: string; readonly agent: Agent } | undefined
  private readonly plugin: ExecPlugin

  constructor(
    private readonly access: Access,
    pluginTimeoutMs = 30_000,
  ) {
    this.plugin = new ExecPlugin(pluginTimeoutMs)
  }

  get waitsForPlugin(): boolean {
    return this.plugin.running
  }

  /** Without its password. */
  get proxyAddress(): string | undefined {
    return this.lastGood?.proxy?.host
  }

  current(): Promise<Route> {
    if (this.route && (this.fetching || performance.now() < this.staleMs)) return this.route
    this.fetching = true
    this.route = this.refresh()
    return this.route
  }

  /**
   * Says whether the next request may have other credentials than one that was sent at that time.
   * Files are read again in either case, but a plugin's token is given up only if it was `refused`.
   */
  distrust(sentMs: number, refused = true): boolean {
    if (this.fetching || this.fetchedMs > sentMs) return true
    if (performance.now() - this.fetchedMs < MIN_REFRESH_MS) return false
    this.route = undefined
    if (refused) {
      this.lastGood = undefined
      this.plugin.forget()
    }
    return true
  }

  /** Once one connection has died unnoticed, the others would each cost a request too. */
  dropIdleConnections(): void {
    for (const socket of Object.values(this.kept?.agent.freeSockets ?? {}).flat()) socket?.destroy()
  }

  close(): void {
    this.plugin.close()
    this.kept?.agent.destroy()
  }

  private async refresh(): Promise<Route> {
    let lifeMs = REFRESH_MS
    try {
      return (this.lastGood = await this.fetch())
    } catch (thrown) {
      if (this.lastGood) return this.lastGood
      lifeMs = MIN_REFRESH_MS
      throw thrown
    } finally {
      this.fetching = false
      this.fetchedMs = performance.now()
      this.staleMs = this.fetchedMs + lifeMs
    }
  }

  private async fetch(): Promise<Route> {
    const config = this.access()
    const server = serverOf(config)
    const proxy = chooseProxy(server, valueAt(config.getCurrentCluster(), 'proxyUrl'), process.env)
    const options = await optionsOf(config, server, this.plugin)
    const identity = JSON.stringify([
      config.getCurrentCluster(),
      proxy,
      ...[options.ca, options.cert, options.key].map(String),
    ])
    // The client's agent keeps no connection unless told to. An agent serves until a certificate changes.
    if (this.kept?.identity !== identity) {
      this.dropIdleConnections()
      if (this.kept) this.kept.agent.maxFreeSockets = 0
      const trust = trustOf(options)
      const agent = proxy ? proxyAgent(proxy, server, trust, IDLE_MS) : withTrust(options.agent, trust)
      this.kept = { identity, agent: Object.assign(agent, { keepAlive: true }) }
    }
    const compresses = valueAt(config.getCurrentCluster(), 'disableCompression') !== true
    return { server, proxy, compresses, options: { ...options, agent: this.kept.agent } }
  }
}

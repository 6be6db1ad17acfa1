import { type ChildProcess, spawn } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { isFields, itemsAt, valueAt } from '../../../core/objects/json/fields.js'
import type { KubeConfigLike } from './kubeconfig.js'
import { pluginMessage } from './plugin-message.js'

const MAX_OUTPUT_LENGTH = 2 ** 20
const NEVER = '9999-01-01T00:00:00Z'

function clusterInfoOf(cluster: unknown): object {
  const of = (key: string): unknown => valueAt(cluster, key) || undefined
  const caFile = of('caFile')
  return {
    server: of('server'),
    'tls-server-name': of('tlsServerName'),
    'insecure-skip-tls-verify': of('skipTLSVerify'),
    'certificate-authority-data': typeof caFile === 'string' ? readFileSync(caFile, 'base64') : of('caData'),
    'proxy-url': of('proxyUrl'),
    'disable-compression': of('disableCompression'),
    config: valueAt(cluster, 'pluginConfig') ?? null,
  }
}

function execInfoOf(config: KubeConfigLike): string {
  const exec = valueAt(config.getCurrentUser(), 'exec')
  const cluster =
    valueAt(exec, 'provideClusterInfo') === true ? clusterInfoOf(config.getCurrentCluster()) : undefined
  return JSON.stringify({
    apiVersion: valueAt(exec, 'apiVersion'),
    kind: 'ExecCredential',
    spec: { interactive: false, cluster },
  })
}

/**
 * One cluster's credential plugin. The client decides whether and what to run, but would never end a
 * plugin, nor forget a token that was refused, so the process and the cache are kept here.
 */
export class ExecPlugin {
  /** How the last run went wrong, with the plugin's own message but no credential. */
  failure: string | undefined
  private cache: Record<string, unknown> = {}
  private user = ''
  /** A plugin may quote it when it fails to renew it. */
  private lastToken = ''
  private end: ((why: string) => void) | undefined

  constructor(private readonly timeoutMs: number) {}

  get running(): boolean {
    return this.end !== undefined
  }

  /** Stand-ins for the configuration's authenticators, which take the writes that those would get. */
  authenticatorsOf(config: KubeConfigLike): unknown[] {
    const user = JSON.stringify(config.getCurrentUser())
    if (user !== this.user) this.forget()
    this.user = user
    this.failure = undefined
    const execFn = (command: string, args?: string[], options?: { env?: object }): ChildProcess =>
      this.start(valueAt(config.getCurrentUser(), 'exec'), command, args ?? [], {
        ...(options?.env ?? process.env),
        KUBERNETES_EXEC_INFO: execInfoOf(config),
      })
    const originals = (config as { authenticators?: readonly object[] }).authenticators ?? []
    return originals.map((each): unknown =>
      Object.assign(Object.create(each), 'tokenCache' in each && { tokenCache: this.cache, execFn }),
    )
  }

  /** Throws if the plugin printed no credential. One without an expiry holds until it is refused. */
  accept(): void {
    for (const printed of Object.values(this.cache)) {
      const status = valueAt(printed, 'status')
      if (!isFields(status) || !(status['token'] || status['clientCertificateData']))
        throw new Error('no credential')
      if (typeof status['token'] === 'string') this.lastToken = status['token']
      if (!status['expirationTimestamp']) Object.assign(status, { expirationTimestamp: NEVER })
    }
  }

  forget(): void {
    this.cache = Object.create(null) as Record<string, unknown>
  }

  close(): void {
    this.end?.('was stopped')
  }

  private start(exec: unknown, command: string, args: string[], env: NodeJS.ProcessEnv): ChildProcess {
    const child = spawn(command, args, { env, stdio: ['ignore', 'pipe', 'pipe'] })
    let ended: string | undefined
    const end = (why: string): void => {
      ended ??= why
      child.kill('SIGKILL')
      // A child of the plugin may hold these open.
      child.stdout.destroy()
      child.stderr.destroy()
    }
    const timer = setTimeout(end, this.timeoutMs, `did not finish within ${this.timeoutMs / 1000} s`)
    const printed = { stdout: '', stderr: '' }
    for (const stream of ['stdout', 'stderr'] as const)
      child[stream].on('data', (chunk: string) => {
        if ((printed[stream] += chunk).length <= MAX_OUTPUT_LENGTH) return
        printed.stderr = ''
        end('printed too much')
      })
    child.on('error', (error) => {
      ended ??= `cannot be started: ${String(valueAt(error, 'code'))}`
      printed.stderr = String(valueAt(exec, 'installHint') ?? '')
    })
    child.on('close', (code, signal) => {
      clearTimeout(timer)
      this.end = undefined
      const outcome = code === 0 ? 'printed no credential' : `ended with status ${code ?? signal}`
      const given = itemsAt(exec, 'env').map((each) => String(valueAt(each, 'value')))
      const message = pluginMessage({
        ...printed,
        args: args.map(String),
        env,
        secrets: [...given, this.lastToken],
      })
      this.failure = `the plugin ${JSON.stringify(command)} ${ended ?? outcome}${message && `: ${message}`}`
    })
    this.end = end
    return child
  }
}

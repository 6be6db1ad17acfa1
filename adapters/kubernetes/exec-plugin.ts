import { type ChildProcess, spawn } from 'node:child_process'
import { isFields, valueAt } from '../../core/objects/json/fields.js'
import type { KubeConfigLike } from './kubeconfig.js'

const MAX_OUTPUT_LENGTH = 2 ** 20
const NEVER = '9999-01-01T00:00:00Z'

function execInfoOf(config: KubeConfigLike): string {
  const exec = valueAt(config.getCurrentUser(), 'exec')
  const of = (key: string): unknown => valueAt(config.getCurrentCluster(), key)
  const cluster = {
    server: of('server'),
    'tls-server-name': of('tlsServerName'),
    'insecure-skip-tls-verify': of('skipTLSVerify'),
    'certificate-authority-data': of('caData'),
    'proxy-url': of('proxyUrl'),
  }
  return JSON.stringify({
    apiVersion: valueAt(exec, 'apiVersion'),
    kind: 'ExecCredential',
    spec: { interactive: false, ...(valueAt(exec, 'provideClusterInfo') === true && { cluster }) },
  })
}

/**
 * One cluster's credential plugin. The client decides whether and what to run, but would never end a
 * plugin, nor forget a token that was refused, so the process and the cache are kept here.
 */
export class ExecPlugin {
  /** How the last run went wrong, in words that quote none of its output. */
  failure: string | undefined
  private cache: Record<string, unknown> = {}
  private user = ''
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
      this.start(command, args ?? [], {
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
      if (!status['expirationTimestamp']) Object.assign(status, { expirationTimestamp: NEVER })
    }
  }

  forget(): void {
    this.cache = Object.create(null) as Record<string, unknown>
  }

  close(): void {
    this.end?.('was stopped')
  }

  private start(command: string, args: string[], env: NodeJS.ProcessEnv): ChildProcess {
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
    let length = 0
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk: string) => {
        if ((length += chunk.length) > MAX_OUTPUT_LENGTH) end('printed too much')
      })
    child.on('error', (error) => (ended ??= `cannot be started: ${String(valueAt(error, 'code'))}`))
    child.on('close', (code, signal) => {
      clearTimeout(timer)
      this.end = undefined
      const outcome = code === 0 ? 'printed no credential' : `ended with status ${code ?? signal}`
      this.failure = `the plugin ${JSON.stringify(command)} ${ended ?? outcome}`
    })
    this.end = end
    return child
  }
}

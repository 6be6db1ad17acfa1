import { existsSync, readFileSync } from 'node:fs'
import { basename, delimiter, dirname, resolve } from 'node:path'
import type { KubeConfig } from '@kubernetes/client-node'
import { parse } from 'yaml'
import { describeUnknown } from '../../core/objects/text/nearest.js'
import { valueAt } from '../../core/objects/json/fields.js'

/** The part of a `KubeConfig` that is used, which `@kubernetes/client-node` 1.x and 2.x both have. */
export interface KubeConfigLike {
  getContexts(): readonly { readonly name: string }[]
  getCurrentCluster(): { readonly server: string; readonly skipTLSVerify?: boolean } | null
  getCurrentUser(): object | null
  applyToHTTPSOptions(options: object): Promise<void>
}

/** Gives one cluster's configuration, read anew, so that rotated credentials are picked up. */
export type Access = () => KubeConfigLike

/** Its message is safe to show: it quotes nothing from a kubeconfig but names. */
export class KubeconfigError extends Error {}

const loadClient = async (): Promise<typeof KubeConfig> =>
  (await import('@kubernetes/client-node')).KubeConfig

const causeOf = (thrown: unknown): string => {
  const line = valueAt(thrown, 'mark', 'line')
  if (typeof line === 'number') return `it is not valid YAML at line ${line + 1}`
  const code = valueAt(thrown, 'code')
  if (typeof code === 'string') return code === 'ENOENT' ? 'there is no such file' : code
  return (
    /^[\w.[\]]+ is missing$/.exec(thrown instanceof Error ? thrown.message : '')?.[0] ??
    'it is not a kubeconfig'
  )
}

/**
 * The client ignores `tokenFile`, so it is turned into the provider that the client uses in a pod.
 * A plugin's relative path starts at the kubeconfig, as it does for kubectl.
 */
function readFile(Config: typeof KubeConfig, file: string): KubeConfig {
  const config = new Config()
  try {
    config.loadFromFile(file)
    const users = valueAt(parse(readFileSync(file, 'utf8'), { logLevel: 'silent' }), 'users')
    config.users = config.users.map((loaded, i) => {
      const command = valueAt(loaded.exec, 'command')
      const user =
        typeof command === 'string' && basename(command) !== command
          ? { ...loaded, exec: { ...(loaded.exec as object), command: resolve(dirname(file), command) } }
          : loaded
      const path = valueAt(Array.isArray(users) ? users[i] : undefined, 'user', 'tokenFile')
      if (typeof path !== 'string') return user
      const authProvider = { name: 'tokenFile', config: { tokenFile: resolve(dirname(file), path) } }
      return { ...user, token: undefined, authProvider }
    })
  } catch (thrown) {
    // A parser's message quotes the line, which may hold a token.
    throw new KubeconfigError(`cannot read the kubeconfig ${file}: ${causeOf(thrown)}`)
  }
  return config
}

/** A view of the configuration with another current context. The original and its clients stay as they are. */
export function inContext(config: KubeConfigLike, context: string): KubeConfigLike {
  const names = config.getContexts().map(({ name }) => name)
  if (!names.includes(context))
    throw new KubeconfigError(`the kubeconfig has an ${describeUnknown('context', context, names)}`)
  const view = Object.create(config, { currentContext: { value: context } }) as KubeConfigLike
  if (!view.getCurrentCluster())
    throw new KubeconfigError(`the kubeconfig lacks the cluster of context ${JSON.stringify(context)}`)
  return view
}

/** Reaches a named context, never the current one. Of several files, as in KUBECONFIG, the first wins. */
export async function accessFromFile(files: string, context: string): Promise<Access> {
  const Config = await loadClient()
  const paths = files.split(delimiter).flatMap((file) => (file ? [resolve(file)] : []))
  const access = (): KubeConfigLike => {
    // As for kubectl, some of the files may be missing, but not all.
    const present = paths.filter((path) => existsSync(path))
    const parts = (present.length > 0 ? present : paths).map((path) => readFile(Config, path))
    const merged = new Config()
    merged.clusters = parts.flatMap(({ clusters }) => clusters)
    merged.users = parts.flatMap(({ users }) => users)
    merged.contexts = parts.flatMap(({ contexts }) => contexts)
    return inContext(merged, context)
  }
  access()
  return access
}

/** Reaches the cluster that this process runs in, as its service account. */
export async function accessFromPod(): Promise<Access> {
  if (!process.env['KUBERNETES_SERVICE_HOST'] || !process.env['KUBERNETES_SERVICE_PORT']) {
    throw new KubeconfigError(
      'this is not a pod: KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT are not set',
    )
  }
  const Config = await loadClient()
  return () => {
    const config = new Config()
    config.loadFromCluster()
    return config
  }
}

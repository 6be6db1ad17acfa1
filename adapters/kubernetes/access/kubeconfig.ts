import { existsSync } from 'node:fs'
import { delimiter, resolve } from 'node:path'
import type { KubeConfig } from '@kubernetes/client-node'
import * as E from 'fp-ts/lib/Either.js'
import { describeUnknown } from '../../../core/objects/text/nearest.js'
import { type KubeconfigEntries, readKubeconfig } from './kubeconfig-file.js'

/** The part of a `KubeConfig` that is used, which `@kubernetes/client-node` 1.x and 2.x both have. */
export interface KubeConfigLike {
  getContexts(): readonly { readonly name: string }[]
  getCurrentCluster(): { readonly server: string; readonly skipTLSVerify?: boolean } | null
  getCurrentUser(): object | null
  applyToHTTPSOptions(options: object): Promise<void>
}

/** Gives one cluster's configuration, read anew, so that rotated credentials are picked up. */
export type Access = () => KubeConfigLike

/** Its message is safe to show: it quotes no credential. */
export class KubeconfigError extends Error {}

const loadClient = async (): Promise<typeof KubeConfig> =>
  (await import('@kubernetes/client-node')).KubeConfig

function entriesOf(file: string): KubeconfigEntries {
  const entries = readKubeconfig(file)
  if (E.isLeft(entries)) throw new KubeconfigError(`cannot read the kubeconfig ${file}: ${entries.left}`)
  return entries.right
}

/** A view of the configuration with another current context. The original and its clients stay as they are. */
export function inContext(config: KubeConfigLike, context: string): KubeConfigLike {
  const names = config.getContexts().map(({ name }) => name)
  if (!names.includes(context))
    throw new KubeconfigError(`the kubeconfig has an ${describeUnknown('context', context, names)}`)
  const view = Object.create(config, { currentContext: { value: context } }) as KubeConfigLike
  const cluster = view.getCurrentCluster()
  if (!cluster?.server) {
    const lacking = cluster ? 'server' : 'cluster'
    throw new KubeconfigError(`the kubeconfig lacks the ${lacking} of context ${JSON.stringify(context)}`)
  }
  return view
}

/** Reaches a named context, never the current one. Of several files, as in KUBECONFIG, the first wins. */
export async function accessFromFile(files: string, context: string): Promise<Access> {
  const Config = await loadClient()
  const paths = files.split(delimiter).flatMap((file) => (file ? [resolve(file)] : []))
  const access = (): KubeConfigLike => {
    // As for kubectl, some of the files may be missing, but not all.
    const present = paths.filter((path) => existsSync(path))
    const parts = (present.length > 0 ? present : paths).map(entriesOf)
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

import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, join, resolve } from 'node:path'
import * as E from 'fp-ts/lib/Either.js'
import type { DecodeError, Problem } from '../../core/objects/codecs.js'
import {
  type Access,
  accessFromFile,
  accessFromPod,
  inContext,
  KubeconfigError,
  type KubeConfigLike,
} from '../kubernetes/access/kubeconfig.js'
import type { FleetConfig } from './config.js'

export interface ConnectOptions {
  /** Used if the configuration names none: a path, or a user's own `KubeConfig`. */
  readonly kubeconfig?: string | KubeConfigLike
  readonly env?: Readonly<Record<string, string | undefined>>
  readonly workingFolder?: string
}

export interface ClusterAccess {
  readonly access: Access
  /** The address of its API server. */
  readonly server: string
}

function kubeconfigOf(config: FleetConfig, options: ConnectOptions): string | KubeConfigLike {
  const { env = process.env, workingFolder = process.cwd() } = options
  const named = config.kubeconfig ?? options.kubeconfig
  if (named !== undefined) return typeof named === 'string' ? resolve(workingFolder, named) : named
  const listed = (env['KUBECONFIG'] ?? '')
    .split(delimiter)
    .flatMap((file) => (file ? [resolve(workingFolder, file)] : []))
  // As with kubectl, a list may name files that are not there.
  const present = listed.filter((file) => existsSync(file)).join(delimiter)
  return present || (listed[0] ?? join(env['HOME'] ?? homedir(), '.kube', 'config'))
}

async function reach(source: string | KubeConfigLike, context: string | undefined): Promise<ClusterAccess> {
  let access: Access
  if (context === undefined) access = await accessFromPod()
  else if (typeof source === 'string') access = await accessFromFile(source, context)
  else access = () => inContext(source, context)
  return { access, server: access().getCurrentCluster()?.server.replace(/\/+$/, '') ?? '' }
}

/** The way to each cluster by its name, the hub first. It sends nothing. */
export async function accessesOf(
  config: FleetConfig,
  options: ConnectOptions = {},
): Promise<E.Either<DecodeError, ReadonlyMap<string, ClusterAccess>>> {
  const source = kubeconfigOf(config, options)
  const accesses = new Map<string, ClusterAccess>()
  const namesByServer = new Map<string, string>()
  const problems: Problem[] = []
  for (const [index, { name, context }] of [config.hub, ...config.members].entries()) {
    const key = context === undefined ? 'inCluster' : 'context'
    const path = index === 0 ? ['hub', key] : ['members', index - 1, key]
    try {
      const reached = await reach(source, context)
      // Under two names, a cluster would have the objects of one deleted as the strays of the other.
      const twin = namesByServer.get(reached.server)
      if (twin !== undefined)
        problems.push({ path, message: `leads to the same server as cluster ${JSON.stringify(twin)}` })
      else namesByServer.set(reached.server, name)
      accesses.set(name, reached)
    } catch (thrown) {
      if (!(thrown instanceof KubeconfigError)) throw thrown
      if (!problems.some(({ message }) => message === thrown.message))
        problems.push({ path, message: thrown.message })
    }
  }
  return problems.length > 0 ? E.left(config.refuse(problems)) : E.right(accesses)
}

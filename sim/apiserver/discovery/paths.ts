import { groupOf } from '../../../core/objects/object.js'
import type { ServedKind } from '../../../core/programs/wire.js'
import type { ApiServer } from '../contract/api-server.js'
import { builtInKinds } from '../schema/built-in.js'

/** What a path names. */
export interface Target {
  readonly served: ServedKind
  readonly isCustom: boolean
  readonly namespace?: string
  readonly name?: string
  readonly subresource?: string
  /** The path has the older form `/watch/...`. */
  readonly isWatchPath: boolean
}

const BUILT_IN = new Map(builtInKinds.map((kind) => [`${kind.apiVersion} ${kind.plural}`, kind]))
const BUILT_IN_GROUPS = new Set(builtInKinds.map(({ apiVersion }) => groupOf(apiVersion)))
export const NAMESPACE_SUBRESOURCES: readonly string[] = ['status', 'finalize']

export const isBuiltInGroup = (group: string): boolean => BUILT_IN_GROUPS.has(group)

/** Reads the segments that follow the version. */
export function targetOf(
  server: ApiServer,
  apiVersion: string,
  segments: readonly string[],
): Target | undefined {
  const isWatchPath = segments[0] === 'watch'
  const path = isWatchPath ? segments.slice(1) : segments
  const isInNamespace =
    path[0] === 'namespaces' && path[2] !== undefined && !NAMESPACE_SUBRESOURCES.includes(path[2])
  const namespace = isInNamespace ? path[1] : undefined
  const [plural, name, subresource, ...rest] = isInNamespace ? path.slice(2) : path
  const builtIn = BUILT_IN.get(`${apiVersion} ${plural}`)
  const served =
    builtIn ?? server.servedKinds().find((kind) => kind.plural === plural && kind.apiVersion === apiVersion)
  if (!served || (rest.length > 0 && subresource !== 'proxy') || (isWatchPath && subresource))
    return undefined
  if (served.namespaced ? !isInNamespace && name !== undefined : isInNamespace) return undefined
  return { served, isCustom: !builtIn, namespace, name, subresource, isWatchPath }
}

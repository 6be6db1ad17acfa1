import { groupOf } from '../../../core/objects/object.js'
import { type ServedKind, succeeded } from '../../../core/programs/wire.js'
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

/** For each server, the kind that a path last named. To list all kinds takes longer than most requests do. */
const lastKinds = new WeakMap<ApiServer, Map<string, string>>()

function customKindAt(
  server: ApiServer,
  apiVersion: string,
  plural: string | undefined,
): ServedKind | undefined {
  const [kinds, key] = [lastKinds.get(server) ?? new Map<string, string>(), `${apiVersion} ${plural}`]
  const kind = kinds.get(key)
  const again = kind === undefined ? undefined : server.handle({ verb: 'discover', apiVersion, kind })
  if (again && succeeded(again) && (again.body as ServedKind).plural === plural)
    return again.body as ServedKind
  const served = server.servedKinds().find((each) => each.plural === plural && each.apiVersion === apiVersion)
  if (served) lastKinds.set(server, kinds.set(key, served.kind))
  return served
}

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
  const served = builtIn ?? customKindAt(server, apiVersion, plural)
  if (!served || (rest.length > 0 && subresource !== 'proxy') || (isWatchPath && subresource))
    return undefined
  if (served.namespaced ? !isInNamespace && name !== undefined : isInNamespace) return undefined
  return { served, isCustom: !builtIn, namespace, name, subresource, isWatchPath }
}

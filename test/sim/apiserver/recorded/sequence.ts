import { isFields } from '../../../../core/objects/json/fields.js'
import { mergePatch } from '../../../../core/objects/json/merge-patch.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { ApiResponse, ResourceRequest } from '../../../../core/programs/wire.js'
import type { Identity } from '../../../../sim/apiserver/contract/identity.js'

export interface SentRequest extends ResourceRequest {
  /** Its sender, whom a real server's administrator impersonates. */
  readonly as?: Identity
}

/** A request with placeholders, which test/live/differential/harness.ts lists. */
export interface Step extends SentRequest {
  /** In place of `body`: the object as it was last answered, changed by this merge patch. */
  readonly edit?: unknown
}

export interface Sequence {
  readonly name: string
  /** CRDs to install first. A real server keeps them, so one name must stand for one definition. */
  readonly definitions?: readonly KubeObject[]
  /** Compares the messages of failures, and warnings, too. */
  readonly wording?: boolean
  /** Starts the simulated server with the roles that a real one always has. */
  readonly defaultRoles?: boolean
  readonly steps: readonly Step[]
}

/** What keeps sequences apart that run on one server at once. */
export interface Place {
  readonly namespace: string
  readonly slot: number
}

/** Both lie in the low bands that a server allocates from last. */
export const nodePortOf = ({ slot }: Place): number => 30_001 + slot
export const clusterIpOf = ({ slot }: Place): string => `10.96.0.${10 + slot}`

export function mapStrings(value: unknown, change: (text: string) => unknown): unknown {
  if (typeof value === 'string') return change(value)
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change))
  if (!isFields(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)]))
}

/** Never the version of an object. */
const NO_VERSION = '1'

/** Fills in placeholders from what one server has answered so far. */
export function conversation(place: Place) {
  const objects = new Map<string, KubeObject>()
  const versions = new Map<string, string[]>()
  const tokens = new Map<string, string>()
  const keyOf = ({ apiVersion, kind }: Step, name = '') =>
    `${apiVersion}/${kind}/${name.replaceAll('$ns', place.namespace)}`

  function resolve(step: Step, index: number): SentRequest {
    const key = keyOf(step, step.name)
    const values = {
      ns: place.namespace,
      ip: clusterIpOf(place),
      step: String(index),
      uid: objects.get(key)?.metadata.uid ?? 'none',
      version: versions.get(key)?.at(-1) ?? NO_VERSION,
      stale: versions.get(key)?.at(-2) ?? NO_VERSION,
      continue: tokens.get(keyOf(step)) ?? '',
    }
    const { edit, ...request } = mapStrings({ namespace: '$ns', ...step }, (text) =>
      text === '$port'
        ? nodePortOf(place)
        : text.replace(/\$(ns|ip|step|uid|version|stale|continue)\b/g, (_, name) => values[name]),
    ) as Step
    if (edit === undefined) return request
    const { apiVersion, kind, name } = request
    return {
      ...request,
      body: mergePatch(objects.get(key) ?? { apiVersion, kind, metadata: { name } }, edit),
    }
  }

  function hear(step: Step, { status, body }: ApiResponse): void {
    const { kind, metadata } = (body ?? {}) as KubeObject
    if (status >= 300 || !metadata) return
    if (step.verb === 'list') tokens.set(keyOf(step), metadata['continue'] ?? '')
    if (!metadata.name || step.dryRun) return
    if (kind === step.kind) objects.set(keyOf(step, metadata.name), body as KubeObject)
    for (const key of [keyOf(step, metadata.name), keyOf(step)]) {
      const known = versions.get(key) ?? []
      const version = metadata.resourceVersion
      if (version && !known.includes(version)) versions.set(key, [...known, version])
    }
  }

  return { resolve, hear }
}

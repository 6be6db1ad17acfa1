import { type Fields, isFields, own, valueAt } from '../../../../core/objects/json/fields.js'
import { parseJson } from '../../../../core/objects/json/json-text.js'
import { groupKind, identityOf, type Kind, type KubeObject } from '../../../../core/objects/object.js'
import type { Placement } from './placement.js'

export const isWorkload = (kind: Kind): boolean =>
  ['apps/Deployment', 'apps/ReplicaSet', 'apps/StatefulSet'].includes(groupKind(kind))

export const isAutoscaler = (kind: Kind): boolean => groupKind(kind) === 'autoscaling/HorizontalPodAutoscaler'

export const countAt = (object: unknown, ...path: string[]): number => Number(valueAt(object, ...path) ?? 0)

/** What is divided: a workload's replicas, or an autoscaler's maximum. */
export const totalOf = (object: KubeObject): number =>
  Number(valueAt(object, 'spec', isAutoscaler(object) ? 'maxReplicas' : 'replicas') ?? 1)

export const countsOf = ({ spec }: KubeObject): unknown[] =>
  ['replicas', 'minReplicas', 'maxReplicas'].map((field) => valueAt(spec, field))

export type Counts = Readonly<Record<string, number>>

export const shareIn = (counts: Counts | undefined, member: string): number => own(counts, member) ?? 0

export const sumOf = (counts: Counts): number => Object.values(counts).reduce((sum, count) => sum + count, 0)

/** What a placement has stored about one object. */
export interface Plan {
  /** Of `totalOf`. Undefined for the schedule of a user's adapter, which the model cannot read. */
  readonly shares?: Counts
  readonly overflow?: Counts
  readonly minima?: Counts
  /** While an autoscaler is drained, how many replicas must be ready elsewhere. */
  readonly floor?: number
  /** How many replicas fitted on a member, and when, in seconds. */
  readonly capacities: ReadonlyMap<string, readonly number[]>
  /** The members that are on record as refusing it. */
  readonly refusing: ReadonlySet<string>
}

export const ESTIMATE_LIFETIME_MS = 600_000

export function capacityOf({ capacities }: Plan, member: string, nowMs: number): number {
  const [capacity = Infinity, atSeconds = 0] = capacities.get(member) ?? []
  return nowMs < atSeconds * 1000 + ESTIMATE_LIFETIME_MS ? capacity : Infinity
}

/** In a large fleet, "#<position>" stands for a name. */
function unpacked(text: string | undefined, names: readonly string[]): Fields {
  const nameOf = (key: string): string =>
    key.startsWith('#') ? (names[parseInt(key.slice(1), 36)] ?? key.slice(1)) : key
  const renamed = (value: unknown): unknown =>
    isFields(value)
      ? Object.fromEntries(Object.entries(value).map(([key, each]) => [nameOf(key), renamed(each)]))
      : value
  try {
    const value = renamed(parseJson(text ?? '{}'))
    return isFields(value) ? value : {}
  } catch {
    return {}
  }
}

const read = new WeakMap<object, ReadonlyMap<string, Plan>>()

const NO_PLANS: ReadonlyMap<string, Plan> = new Map()

/** By identity. */
export function plansOf({ status }: Placement): ReadonlyMap<string, Plan> {
  if (!status?.scheduling?.objects) return NO_PLANS
  const { objects, names = [] } = status.scheduling
  const known = read.get(objects)
  if (known) return known
  const plans = new Map<string, Plan>()
  for (const entry of objects) {
    const { plan, maxima, minima, overflow, floor, limits } = unpacked(entry.schedule, names)
    if (limits && isWorkload(entry)) continue
    const shares = isWorkload(entry) ? plan : isAutoscaler(entry) ? maxima : undefined
    const rows = Object.entries(unpacked(entry.capacities, names)) as [string, number[]][]
    const capacities = new Map(rows.filter(([, row]) => row[1]))
    const refusing = new Set(rows.flatMap(([name, row]) => (row[2] === undefined ? [] : name)))
    plans.set(identityOf(entry), { shares, minima, overflow, floor, capacities, refusing } as Plan)
  }
  read.set(objects, plans)
  return plans
}

/** The most replicas that a cordoned member may run of a workload that is not divided. */
export function capOf({ status }: Placement, workload: KubeObject, member: string): number {
  const { objects = [], names = [] } = status?.scheduling ?? {}
  const entry = objects.find((each) => identityOf(each) === identityOf(workload))
  return Number(valueAt(unpacked(entry?.schedule, names), 'limits', member) ?? Infinity)
}

/** The autoscaler among the resources that targets the workload. */
export function autoscalerOf(workload: KubeObject, resources: Iterable<KubeObject>): KubeObject | undefined {
  return [...resources].filter(isAutoscaler).findLast(({ metadata: { namespace }, spec }) => {
    const {
      apiVersion,
      kind = '',
      name = '',
    } = valueAt(spec, 'scaleTargetRef') as Record<string, string | undefined>
    return identityOf({ apiVersion: apiVersion || 'apps/v1', kind, namespace, name }) === identityOf(workload)
  })
}

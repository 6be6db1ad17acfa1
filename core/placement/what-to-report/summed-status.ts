import * as E from 'fp-ts/lib/Either.js'
import type { RequestError } from '../../objects/errors/request.js'
import { extended, type Fields, isFields, jsonEqual, valueAt } from '../../objects/json/fields.js'
import { copyJson, stringifyJson } from '../../objects/json/json-text.js'
import { describeRef, identityOf, type KubeObject, refOf } from '../../objects/object.js'
import { cleanResource } from '../../snapshots/clean.js'
import { FIELD_MANAGER } from '../../sync/marks.js'
import { causeFirst, fitMessage, NOTE_BYTES } from '../api/messages.js'
import type { Verdict } from '../api/problems.js'
import { PlacementStatus } from '../api/status.js'
import { type Assignment, describeThrown } from '../how-many-replicas/assignment.js'
import type { Schedule } from '../how-many-replicas/divide-replicas.js'
import type { Site } from '../how-many-replicas/sites.js'
import { instancesOf } from './available.js'
import { withVerdicts } from './conditions.js'

/** Keeps the status storable. Objects beyond it are still mirrored. */
const SUMS_BYTES = 100_000

/** One object, with its members' status added up. */
export interface Total {
  readonly assignment: Assignment
  readonly status: Fields
}

const mirrored = (status: Verdict['status'], reason: string, message: string): Verdict => ({
  type: 'StatusMirrored',
  status,
  reason,
  message,
})

function totalOf(assignment: Assignment, sites: readonly Site[]): E.Either<string, Total>[] {
  const { adapter, identity, object } = assignment
  if (!adapter.sumStatus) return []
  try {
    const sum = adapter.sumStatus(sites.flatMap(({ copies }) => copies?.get(identity) ?? []))
    if (!isFields(sum)) throw new Error('the summed status is not an object')
    return [E.right({ assignment, status: copyJson(sum) as Fields })]
  } catch (thrown) {
    return [E.left(describeThrown(object, thrown))]
  }
}

/** Servers drop zeros from some kinds and add them to others, so they do not count as a difference. */
function withoutZeros(value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? value.map(withoutZeros) : undefined
  if (!isFields(value))
    return value === 0 || value === '' || value === false ? undefined : (value ?? undefined)
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withoutZeros(item)]))
}

const otherStatusWriter = ({ metadata }: KubeObject): string | undefined =>
  metadata.managedFields?.find(
    ({ manager, subresource, fieldsV1 }) =>
      subresource === 'status' && manager !== FIELD_MANAGER && valueAt(fieldsV1, 'f:status'),
  )?.manager

/** The totals, or what their adapters threw. Undefined after a read that failed in passing: sums would dip. */
export function totalsOf({ assignments, sites }: Schedule): E.Either<string, Total>[] | undefined {
  if (sites.some(({ state, copies }) => state === 'reachable' && !copies)) return undefined
  return assignments.flatMap((assignment) => totalOf(assignment, sites))
}

/** The identities of the objects to which a placement mirrors a total. */
export const mirroredBy = ({ spec, status }: KubeObject): string[] =>
  valueAt(spec, 'mirrorStatus') === true && PlacementStatus.is(status)
    ? (status.workloads ?? []).map(identityOf)
    : []

/** The hub's object with the total as its status, or undefined if it has that. Left if it is not ours to write. */
export function mirrorOf(
  { assignment, status: sum }: Total,
  sites: readonly Site[],
  object: KubeObject,
  olderMirror: KubeObject | undefined,
): E.Either<Verdict, KubeObject | undefined> {
  const writer = otherStatusWriter(object)
  if (writer !== undefined) {
    const message = `the hub runs ${describeRef(object)} itself: ${writer} writes its status, so mirrorStatus has stopped`
    return E.left(mirrored('False', 'HubRunsWorkloads', message))
  }
  if (olderMirror) {
    const message = `${describeRef(object)} shows the status from the older ${describeRef(olderMirror)}`
    return E.left(mirrored('False', 'MirroredByAnother', message))
  }
  const instances = instancesOf(assignment, sites)
  const everywhere =
    instances.length > 0 &&
    sites.every(({ goal }) => goal.wanted.revision === sites[0]?.goal.wanted.revision) &&
    instances.every(({ current }) => current) &&
    jsonEqual(cleanResource(object), assignment.object)
  const observedGeneration = everywhere
    ? object.metadata.generation
    : valueAt(object, 'status', 'observedGeneration')
  const status = { ...sum, ...(observedGeneration !== undefined && { observedGeneration }) }
  const isShown = jsonEqual(withoutZeros(status), withoutZeros(object.status ?? {}))
  return E.right(isShown ? undefined : { ...object, status })
}

/** The `StatusMirrored` condition, from each object's failed request or reason to stop. */
export function mirroredVerdict(results: readonly E.Either<RequestError, Verdict | undefined>[]): Verdict {
  for (const result of results) {
    if (E.isRight(result) && result.right) return result.right
    if (E.isLeft(result) && result.left._tag === 'Refused')
      return mirrored('False', 'WriteRefused', fitMessage(causeFirst(result.left), NOTE_BYTES))
  }
  return mirrored('True', 'StatusMirrored', "the hub's objects show their members' summed status")
}

/** The status with the totals. `written` is the verdict on mirroring them, if that is asked for. */
export function withTotals(
  status: PlacementStatus,
  { intent, nowMs }: Schedule,
  totals: readonly E.Either<string, Total>[],
  written: Verdict | undefined,
): PlacementStatus {
  let bytes = 0
  const workloads = totals
    .filter(E.isRight)
    .map(({ right: total }) => extended(refOf(total.assignment.object), { status: total.status }))
    .filter((sum) => (bytes += stringifyJson(sum).length) <= SUMS_BYTES)
  const thrown = totals.find(E.isLeft)?.left
  const stale = status.conditions?.some(({ type }) => type === 'StatusMirrored')
  const off = stale ? mirrored('True', 'NotRequested', 'mirrorStatus is off') : undefined
  const verdict = thrown === undefined ? (written ?? off) : mirrored('False', 'AdapterFailed', thrown)
  const next = extended(status, { workloads: workloads.length > 0 ? workloads : undefined })
  return verdict ? withVerdicts(next, [verdict], intent.generation, nowMs) : next
}

import * as E from 'fp-ts/lib/Either.js'
import { renderError } from '../../objects/errors/render.js'
import { type Fields, isFields, jsonEqual, valueAt } from '../../objects/json/fields.js'
import { describeRef, type KubeObject, refOf } from '../../objects/object.js'
import { get, update } from '../../programs/client.js'
import { all, attempt, fleet, type Program, requeue } from '../../programs/program.js'
import { cleanResource } from '../../snapshots/clean.js'
import { FIELD_MANAGER } from '../../sync/marks.js'
import { type Assignment, describeThrown } from './assignment.js'
import { instancesOf } from './availability.js'
import type { Scheduled } from './schedule.js'
import type { PlacementStatus } from './status.js'
import { type Verdict, withVerdicts } from './summary.js'
import type { Site } from './survey.js'

/** Keeps the status storable. Objects beyond it are still mirrored. */
const SUMS_BYTES = 100_000

interface Total {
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
    return [E.right({ assignment, status: JSON.parse(JSON.stringify(sum)) as Fields })]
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

function* mirror({ assignment, status: sum }: Total, sites: readonly Site[]): Program<Verdict | undefined> {
  const { hub: cluster } = yield* fleet()
  const object = yield* get(assignment.object, { cluster })
  if (object === undefined) return undefined
  const writer = otherStatusWriter(object)
  if (writer !== undefined) {
    const message = `the hub runs ${describeRef(object)} itself: ${writer} writes its status, so mirrorStatus has stopped`
    return mirrored('False', 'HubRunsWorkloads', message)
  }
  const everywhere =
    sites.length > 0 &&
    instancesOf(assignment, sites).every(({ current }) => current) &&
    jsonEqual(cleanResource(object), assignment.object)
  const observedGeneration = everywhere
    ? object.metadata.generation
    : valueAt(object, 'status', 'observedGeneration')
  const status = { ...sum, ...(observedGeneration !== undefined && { observedGeneration }) }
  if (!jsonEqual(withoutZeros(status), withoutZeros(object.status ?? {})))
    yield* update({ ...object, status }, { cluster, subresource: 'status', fieldManager: FIELD_MANAGER })
  return undefined
}

function* mirrorAll(totals: readonly Total[], sites: readonly Site[]): Program<Verdict> {
  const results = yield* all(totals.map((total) => attempt(mirror(total, sites))))
  if (results.some(E.isLeft)) yield* requeue('backoff')
  for (const result of results) {
    if (E.isRight(result) && result.right) return result.right
    if (E.isLeft(result) && result.left._tag === 'Refused')
      return mirrored('False', 'WriteRefused', renderError(result.left))
  }
  return mirrored('True', 'StatusMirrored', "the hub's objects show their members' summed status")
}

/** The status with each object's summed status, which `mirrorStatus` also writes to the hub's object. */
export function* withSums(
  status: PlacementStatus,
  scheduled: Scheduled,
  mirrorStatus: boolean,
): Program<PlacementStatus> {
  const { assignments, sites, intent, nowMs } = scheduled
  // A read that failed in passing would make the sums dip.
  if (sites.some(({ state, copies }) => state === 'reachable' && !copies)) return status
  const results = assignments.flatMap((assignment) => totalOf(assignment, sites))
  const totals = results.flatMap((result) => (E.isRight(result) ? result.right : []))
  let bytes = 0
  const workloads = totals
    .map((total) => ({ ...refOf(total.assignment.object), status: total.status }))
    .filter((sum) => (bytes += JSON.stringify(sum).length) <= SUMS_BYTES)
  const thrown = results.find(E.isLeft)?.left
  const written = mirrorStatus ? yield* mirrorAll(totals, sites) : undefined
  const stale = status.conditions?.some(({ type }) => type === 'StatusMirrored')
  const off = stale ? mirrored('True', 'NotRequested', 'mirrorStatus is off') : undefined
  const verdict = thrown === undefined ? (written ?? off) : mirrored('False', 'AdapterFailed', thrown)
  const next = { ...status, workloads: workloads.length > 0 ? workloads : undefined }
  return verdict ? withVerdicts(next, [verdict], intent.generation, nowMs) : next
}

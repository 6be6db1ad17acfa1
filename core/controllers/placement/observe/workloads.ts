import * as E from 'fp-ts/lib/Either.js'
import { identityOf, type Kind, type KubeObject } from '../../../objects/object.js'
import type { Subject } from '../../../placement/how-many-replicas/assignment.js'
import type { Schedule } from '../../../placement/how-many-replicas/divide-replicas.js'
import {
  podSelectorOf,
  type WorkloadReading,
  type WorkloadReadings,
} from '../../../placement/how-many-replicas/sites.js'
import type { Intent } from '../../../placement/what-to-hold/intent.js'
import { distinctKinds } from '../../../placement/what-to-hold/wanted.js'
import { type Availability, availabilityOf } from '../../../placement/what-to-report/available.js'
import { get, list } from '../../../programs/client.js'
import { all, attempt, follow, type Program, requeue } from '../../../programs/program.js'
import { ownerOf } from '../../../sync/marks.js'
import { followCopies, listCached } from './members.js'

const POD: Kind = { apiVersion: 'v1', kind: 'Pod' }

function* readPods(cluster: string, copy: KubeObject): Program<[string, readonly KubeObject[]][]> {
  const labelSelector = podSelectorOf(copy)
  if (labelSelector === undefined) return []
  const where = { cluster, namespace: copy.metadata.namespace, labelSelector }
  yield* follow({ ...POD, ...where, cacheSelector: labelSelector })
  const pods = yield* attempt(list(POD, where))
  return E.isLeft(pods) ? [] : [[identityOf(copy), pods.right]]
}

function* readWorkloadsOn(intent: Intent, cluster: string, kinds: readonly Kind[]): Program<WorkloadReading> {
  const listed = yield* all(kinds.map((kind) => listCached(intent, cluster, kind)))
  const ours = listed.flat().filter((object) => ownerOf(object) === intent.owner.name)
  const pods = yield* all(ours.filter(podSelectorOf).map((copy) => readPods(cluster, copy)))
  return { copies: new Map(ours.map((copy) => [identityOf(copy), copy])), pods: new Map(pods.flat()) }
}

/** The copies of the scheduled kinds, on each selected member that answers. */
export function* readWorkloads(intent: Intent, subjects: readonly Subject[]): Program<WorkloadReadings> {
  const kinds = distinctKinds(subjects.map(({ object }) => object))
  const goals = kinds.length === 0 ? [] : intent.goals.filter((x) => x.selected && x.member.reachable)
  const names = goals.map(({ member }) => member.name)
  // A member whose revision lacks these kinds, or that has none yet, gets its share planned all the same.
  const behind = goals.filter(({ wanted }) => wanted.revision?.index !== intent.revision)
  if (behind.length > 0) yield* followCopies(intent, behind, () => kinds)
  const readings = yield* all(names.map((name) => attempt(readWorkloadsOn(intent, name, kinds))))
  return new Map(readings.map((reading, index) => [names[index] as string, reading]))
}

/** Whether the workloads are available, with any doubt about a cached copy put to its member. */
export function* readAvailability(
  schedule: Schedule,
  readyDigest: string | undefined,
): Program<Availability> {
  const cached = availabilityOf(schedule, readyDigest)
  if (!cached.toReread) return cached
  const reads = yield* all(
    cached.toReread.map(({ cluster, copy }) => attempt(get(copy, { cluster, live: true }))),
  )
  // A copy that stays unready sends no further event.
  if (reads.some(E.isLeft)) yield* requeue('backoff')
  return availabilityOf(schedule, readyDigest, reads.map(E.getOrElseW(() => undefined)))
}

import * as E from 'fp-ts/lib/Either.js'
import { valueAt } from '../../objects/json/fields.js'
import { identityOf, type Kind, type KubeObject } from '../../objects/object.js'
import { compileLabelSelector, formatSelector, LabelSelector } from '../../objects/selectors.js'
import { formatTime } from '../../objects/text/time.js'
import { list } from '../../programs/client.js'
import { all, attempt, follow, type Program } from '../../programs/program.js'
import type { SchedulingCluster } from '../../scheduling/adapter.js'
import { type Crowding, crowdingOf } from '../../scheduling/capacity.js'
import { isShortOfReplicas, isWorkload } from '../../scheduling/workload.js'
import { ownerOf } from '../../sync/marks.js'
import type { Goal, Intent } from './intent.js'
import type { Ledger } from './ledger.js'
import { listCached } from './observe.js'

const GRACE_MS = 300_000
const POD: Kind = { apiVersion: 'v1', kind: 'Pod' }

/** A selected member, as scheduling found it. Its maps are keyed by identity. */
export interface Site {
  readonly name: string
  readonly goal: Goal
  readonly state: SchedulingCluster['state']
  /** Undefined if the member could not be read. */
  readonly copies?: ReadonlyMap<string, KubeObject>
  readonly crowding?: ReadonlyMap<string, Crowding>
  readonly outageSince?: string
}

/** Pods are many and busy, so they are watched only while their workload is short of ready ones. */
function* readCrowding(cluster: string, workload: KubeObject, nowMs: number): Program<[string, Crowding][]> {
  const selector = valueAt(workload, 'spec', 'selector')
  const compiled = LabelSelector.is(selector) ? compileLabelSelector(selector) : undefined
  if (compiled === undefined || E.isLeft(compiled) || compiled.right.length === 0) return []
  const labelSelector = formatSelector(compiled.right)
  const where = { cluster, namespace: workload.metadata.namespace, labelSelector }
  yield* follow({ ...POD, ...where, cacheSelector: labelSelector })
  const pods = yield* attempt(list(POD, where))
  return E.isLeft(pods) ? [] : [[identityOf(workload), crowdingOf(workload, pods.right, nowMs)]]
}

function* read(
  intent: Intent,
  cluster: string,
  kinds: readonly Kind[],
  nowMs: number,
): Program<Partial<Site>> {
  const listed = yield* all(kinds.map((kind) => listCached(intent, cluster, kind)))
  const ours = listed.flat().filter((object) => ownerOf(object) === intent.owner.name)
  const short = ours.filter((object) => isWorkload(object) && isShortOfReplicas(object))
  const crowding = yield* all(short.map((workload) => readCrowding(cluster, workload, nowMs)))
  return { copies: new Map(ours.map((copy) => [identityOf(copy), copy])), crowding: new Map(crowding.flat()) }
}

export const graceEndMsOf = ({ outageSince }: Pick<Site, 'outageSince'>): number =>
  outageSince === undefined ? Infinity : Date.parse(outageSince) + GRACE_MS

/** Reads the copies of these kinds on each selected member. Only a read that succeeds ends an outage. */
export function* survey(
  intent: Intent,
  kinds: readonly Kind[],
  ledger: Ledger,
  nowMs: number,
): Program<Site[]> {
  const outages = new Map(ledger.outages?.map(({ name, since }) => [name, since]))
  function* visit(goal: Goal): Program<Site> {
    const { name, reachable } = goal.member
    const result = reachable ? yield* attempt(read(intent, name, kinds, nowMs)) : undefined
    if (result && E.isRight(result)) return { name, goal, state: 'reachable', ...result.right }
    const answered = result !== undefined && result.left._tag !== 'Unreachable'
    if (answered && !outages.has(name)) return { name, goal, state: 'reachable' }
    const outageSince = outages.get(name) ?? formatTime(Math.ceil(nowMs / 1000) * 1000)
    return { name, goal, state: nowMs < graceEndMsOf({ outageSince }) ? 'unreachable' : 'lost', outageSince }
  }
  const sites = yield* all(intent.goals.filter(({ selected }) => selected).map(visit))
  // With nobody left to take over, every member keeps its share.
  return sites.every(({ state }) => state === 'lost')
    ? sites.map((site) => ({ ...site, state: 'unreachable' }))
    : sites
}

import * as E from 'fp-ts/lib/Either.js'
import type { RequestError } from '../../objects/errors/request.js'
import { valueAt } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { compileLabelSelector, formatSelector, LabelSelector } from '../../objects/selectors.js'
import { formatTimeRoundedUp } from '../../objects/text/time.js'
import type { SchedulingCluster } from '../../scheduling/adapter.js'
import { type Crowding, crowdingOf } from '../../scheduling/capacity.js'
import { isShortOfReplicas, isWorkload } from '../../scheduling/workload.js'
import type { Ledger } from '../api/status.js'
import type { Goal, Intent } from '../what-to-hold/intent.js'

const GRACE_MS = 300_000

/** A member's copies of the scheduled kinds, and the pods of those that are short of ready ones, by identity. */
export interface WorkloadReading {
  readonly copies: ReadonlyMap<string, KubeObject>
  readonly pods: ReadonlyMap<string, readonly KubeObject[]>
}

/** By member. One that does not answer has none. */
export type WorkloadReadings = ReadonlyMap<string, E.Either<RequestError, WorkloadReading>>

/** A selected member, as scheduling sees it. Its maps are keyed by identity. */
export interface Site {
  readonly name: string
  readonly goal: Goal
  readonly state: SchedulingCluster['state']
  /** Undefined if the member could not be read. */
  readonly copies?: ReadonlyMap<string, KubeObject>
  readonly crowding?: ReadonlyMap<string, Crowding>
  readonly outageSince?: string
  /** The objects whose shares it has lost by refusing them. */
  readonly forfeited?: ReadonlySet<string>
}

/** The selector of the pods to read. Pods are many and busy, so only a workload that is short has one. */
export function podSelectorOf(copy: KubeObject): string | undefined {
  const selector = isWorkload(copy) && isShortOfReplicas(copy) && valueAt(copy, 'spec', 'selector')
  const compiled = LabelSelector.is(selector) ? compileLabelSelector(selector) : undefined
  return compiled && E.isRight(compiled) ? formatSelector(compiled.right) || undefined : undefined
}

export const graceEndMsOf = ({ outageSince }: Pick<Site, 'outageSince'>): number =>
  outageSince === undefined ? Infinity : Date.parse(outageSince) + GRACE_MS

function crowdingIn({ copies, pods }: WorkloadReading, nowMs: number): Map<string, Crowding> {
  const crowding = new Map<string, Crowding>()
  for (const [identity, own] of pods) {
    const copy = copies.get(identity)
    if (copy) crowding.set(identity, crowdingOf(copy, own, nowMs))
  }
  return crowding
}

/** A second name for a cluster runs nothing of its own, so it has no share to keep. */
const isDuplicate = ({ member }: Goal): boolean => member.outage?.cause === 'duplicate'

/** Only a read that succeeds ends an outage. */
export function sitesOf(intent: Intent, readings: WorkloadReadings, ledger: Ledger, nowMs: number): Site[] {
  const outages = new Map(ledger.outages?.map(({ name, since }) => [name, since]))
  const siteOf = (goal: Goal): Site => {
    const { name } = goal.member
    if (isDuplicate(goal)) return { name, goal, state: 'lost' }
    const reading = readings.get(name)
    if (reading && E.isRight(reading)) {
      const { copies } = reading.right
      return { name, goal, state: 'reachable', copies, crowding: crowdingIn(reading.right, nowMs) }
    }
    const answered = reading !== undefined && reading.left._tag !== 'Unreachable'
    if (answered && !outages.has(name)) return { name, goal, state: 'reachable' }
    const outageSince = outages.get(name) ?? formatTimeRoundedUp(nowMs)
    return { name, goal, state: nowMs < graceEndMsOf({ outageSince }) ? 'unreachable' : 'lost', outageSince }
  }
  const sites = intent.goals.filter(({ selected }) => selected).map(siteOf)
  // With nobody left to take over, every member keeps its share.
  return sites.every(({ state }) => state === 'lost')
    ? sites.map((site) => (isDuplicate(site.goal) ? site : { ...site, state: 'unreachable' }))
    : sites
}

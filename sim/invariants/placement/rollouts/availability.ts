import type { KubeObject } from '../../../../core/objects/object.js'
import { isHealthy } from '../model/health.js'
import { isAutoscaler, plansOf } from '../model/ledger.js'
import { isContainer, markedOwner, ownerNameOf } from '../model/marks.js'
import { isSharedDependency } from '../model/dependencies.js'
import { contains, valueUnder } from '../model/paths.js'
import { divides, entryOf, type Placement } from '../model/placement.js'
import type { Member } from '../model/shape.js'
import type { Chronicle } from '../past/chronicle.js'
import { MEMORY_MS } from '../past/recent-past.js'
import { RECOVERY_MS } from '../past/sight.js'
import { spellsOf, tracesOf, versionFor } from './copy-past.js'
import { suspends } from '../model/membership.js'

interface Stretch {
  readonly fromMs: number
  readonly toMs: number
}

/** One member and one revision of one placement. */
interface Subject {
  readonly placement: Placement
  readonly member: Member
  readonly index: number
}

/** Judges the states of one copy. */
function judgeOf(chronicle: Chronicle, subject: Subject, identity: string): (copy?: KubeObject) => boolean {
  const { placement, member, index } = subject
  const { revisions } = chronicle.ownerRecord(placement.metadata.uid)
  const own = versionFor(chronicle, placement, member, [revisions.get(index), identity])
  if (!own) return () => false
  const others = [...revisions.values()].flatMap(
    (revision) => versionFor(chronicle, placement, member, [revision, identity]) ?? [],
  )
  const plan = plansOf(placement).get(identity)
  const mayBeWithdrawn = (isAutoscaler(own) && divides(placement)) || (!!plan && !plan.shares)
  const isHooked = chronicle.webhooksOf(member.name, own.kind).length > 0
  // A field that the revision leaves out may be a default's, and one that it sets may be the server's to decide.
  const isOutdated = (copy: KubeObject): boolean =>
    !isHooked &&
    others.some(
      (other) =>
        tracesOf(placement, copy, own, other).some((path) => valueUnder(own, path) !== undefined) &&
        tracesOf(placement, copy, other, own).length === 0,
    )
  // Nobody repairs a hotfix on a suspended member.
  const isHotfixed = (copy: KubeObject): boolean =>
    !isHooked &&
    !placement.spec.ignoreFields &&
    own.kind === 'ConfigMap' &&
    suspends(placement, member.labels) &&
    !contains(copy['data'] ?? {}, own['data'] ?? {})
  return (copy) => {
    if (!copy) return mayBeWithdrawn
    // A webhook may have taken the marks off.
    if (markedOwner(copy) !== ownerNameOf(placement) && !isHooked)
      return isContainer(own) || [own, copy].some(isSharedDependency) || mayBeWithdrawn
    return isHealthy(copy) && !isOutdated(copy) && !isHotfixed(copy)
  }
}

function joined(lapses: Stretch[]): Stretch[] {
  const merged: Stretch[] = []
  for (const lapse of lapses.sort((left, right) => left.fromMs - right.fromMs)) {
    const last = merged.at(-1)
    if (!last || lapse.fromMs > last.toMs) merged.push(lapse)
    else merged[merged.length - 1] = { ...last, toMs: Math.max(last.toMs, lapse.toMs) }
  }
  return merged
}

/** A cache that lags still takes in its owner's writes, so it may show two objects as they never were at one time. */
function lapsesByObject(chronicle: Chronicle, subject: Subject, sinceMs: number): Stretch[][] {
  const nowMs = chronicle.fleet.now()
  const revision = chronicle.ownerRecord(subject.placement.metadata.uid).revisions.get(subject.index)
  return [...(revision?.content()?.resources ?? [])].map(([identity, resource]) => {
    const isWell = judgeOf(chronicle, subject, identity)
    const spells = spellsOf(chronicle, subject.member.name, resource, Math.max(sinceMs, nowMs - MEMORY_MS))
    return joined(
      spells.flatMap(({ fromMs, value }, i) =>
        isWell(value) ? [] : { fromMs, toMs: spells[i + 1]?.fromMs ?? Infinity },
      ),
    )
  })
}

/** When, since then, the member has lacked a part of the revision or has run it badly. The oldest first. */
export const lapsesOf = (chronicle: Chronicle, subject: Subject, sinceMs: number): Stretch[] =>
  joined(lapsesByObject(chronicle, subject, sinceMs).flat())

/** Whether the member was unavailable in every state that the controllers can have seen for a judgement at that time. */
export function wasUnavailable(chronicle: Chronicle, subject: Subject, agoMs = 0): boolean {
  const { sight, fleet } = chronicle
  const { name } = subject.member
  const sinceMs = sight.sinceMs(name, chronicle.actingSinceMs() - agoMs)
  const hasObjects = !!chronicle
    .ownerRecord(subject.placement.metadata.uid)
    .revisions.get(subject.index)
    ?.content()?.resources.size
  const unseenMs = fleet.now() - chronicle.actingSinceMs() + RECOVERY_MS + sight.lagMs(name)
  if (hasObjects && agoMs === 0 && sight.cutOffMs(name) > unseenMs) return true
  return lapsesByObject(chronicle, subject, sinceMs).some(
    ([first]) => !!first && first.fromMs <= sinceMs && first.toMs > fleet.now() - agoMs,
  )
}

/** Whether the member is stored as synced, and was well in every state that the controllers can have seen. */
export function wasAvailable(chronicle: Chronicle, subject: Subject): boolean {
  const { name } = subject.member
  const entry = entryOf(subject.placement, name)
  return (
    entry?.state === 'Synced' &&
    entry.revision === subject.index &&
    lapsesOf(chronicle, subject, chronicle.sight.sinceMs(name)).length === 0
  )
}

/** Whether the member has been cut off, and in the fleet, for so long that the running controllers must know. */
export function isKnownSilent(chronicle: Chronicle, member: string): boolean {
  const { sight, past, fleet, restartedAtMs } = chronicle
  const unseenMs = fleet.now() - chronicle.actingSinceMs() + RECOVERY_MS + sight.lagMs(member)
  return (
    Math.min(sight.cutOffMs(member), fleet.now() - restartedAtMs) > unseenMs &&
    !past.labelStates(member, fleet.now() - unseenMs).includes(undefined)
  )
}

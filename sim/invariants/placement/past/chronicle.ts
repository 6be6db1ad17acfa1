import { type Fields, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { identityOf, type KubeObject } from '../../../../core/objects/object.js'
import { isWrite, NO_ANSWER, succeeded } from '../../../../core/programs/wire.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import type { Served, Write } from '../../../world/served.js'
import type { Happening } from '../../../world/stage.js'
import type { Inspection } from '../../invariant.js'
import { annotationOf, markedOwner, ownerNameOf } from '../model/marks.js'
import { isPlacement, isTarget, type Placement, refOfOwner } from '../model/placement.js'
import { indexOfPiece, ownerUidOf, StoredRevision } from '../model/revisions.js'
import { isStaged, turnsOf } from '../model/stages.js'
import { type CopyRecord, noteApply, noteChange } from './copy-record.js'
import { OwnerRecords } from './owner-records.js'
import { RecentPast } from './recent-past.js'
import { Sight } from './sight.js'

/** Longer than a pass that no fault holds up. */
const MOMENT_MS = 1_000
/** A Lease is renewed every 2 s. After a longer gap, its holder may have stepped down. */
const LEASE_GAP_MS = 5_000

/** What has happened to one placement. */
interface OwnerRecord {
  readonly firstSeenMs: number
  readonly revisions: Map<number, StoredRevision>
  /** Whether the hub refused the last piece of a snapshot that was sent. */
  isRefused: boolean
  /** Whether a user or a webhook has changed or deleted a piece, so that a revision may be corrupt. */
  isTampered: boolean
}

const NO_WEBHOOKS: readonly Fields[] = []

/** What the writes of a run have shown. All placement invariants read the same one. */
export class Chronicle {
  readonly past: RecentPast
  readonly sight: Sight = new Sight(this)
  /** By the owner's name in marks. */
  readonly placements: Map<string, Placement> = new Map()
  /** When a request to each cluster last failed for no fault of its own, or the cluster left. */
  readonly troubledAtMs: Map<string, number> = new Map()
  /** The clusters in which a write of anything but a ConfigMap has failed. */
  readonly failedBeyondData: Set<string> = new Set()
  /** When the hub last refused the controllers a read. */
  refusedReadAtMs: number = -Infinity
  /** When the controllers last lost their memory. */
  restartedAtMs: number = -Infinity
  /** When the hub last changed while it had more than one placement. */
  rivalSeenAtMs: number = -Infinity
  private readonly owners: OwnerRecords<OwnerRecord>
  private readonly copies = new Map<string, CopyRecord>()
  private readonly webhooks = new Map<string, readonly Fields[]>()
  private readonly held = new Map<string, Map<string, KubeObject>>()
  /** Of the pass whose write is being judged. */
  private passStartedMs = Infinity
  private leasedAtMs = 0
  private readonly everCutOff = new Set<string>()
  private faultsSeen = 0

  constructor(readonly fleet: Inspection) {
    this.past = new RecentPast(fleet)
    this.owners = new OwnerRecords(() => ({
      firstSeenMs: fleet.now(),
      revisions: new Map(),
      isRefused: false,
      isTampered: false,
    }))
  }

  /** The earliest time at which the controllers can have read what they act on now. */
  actingSinceMs(): number {
    return this.passStartedMs < Infinity ? this.passStartedMs - 1 : this.fleet.now() - MOMENT_MS
  }

  /** The states of a placement since then, the present one first. */
  statesOf(owner: string, sinceMs: number = this.actingSinceMs()): (Placement | undefined)[] {
    return this.past
      .objectStates(refOfOwner(owner), sinceMs)
      .map((state) => (isPlacement(state) ? state : undefined))
  }

  /** Whether the pass may have read another spec than the placement has now. A new one starts all counts again. */
  mayHaveOlderSpec(placement: Placement): boolean {
    return this.statesOf(ownerNameOf(placement)).some(
      (state) => state?.metadata.generation !== placement.metadata.generation,
    )
  }

  ownerRecord(uid: string | undefined): OwnerRecord {
    return this.owners.of(uid ?? '')
  }

  /** The one that is pinned, or else the latest. */
  revisionToRun(placement: Placement): StoredRevision | undefined {
    const { revision } = placement.spec
    return revision === undefined
      ? this.revisionsOf(placement).at(-1)
      : this.ownerRecord(placement.metadata.uid).revisions.get(revision)
  }

  /** The one that is on record as the member's, where revisions go by turns. */
  revisionGiven(placement: Placement, member: string): StoredRevision | undefined {
    if (!isStaged(placement)) return this.revisionToRun(placement)
    // What ran before the placement had stages counts as complete.
    const { rollout, revision } = placement.status ?? {}
    const index = rollout ? turnsOf(placement).get(member) : revision
    return this.ownerRecord(placement.metadata.uid).revisions.get(index ?? -1)
  }

  /** With stages, each revision has overrides of its own. One from before the stages borrows them. */
  withOverridesOf(placement: Placement, revision: StoredRevision | undefined): Placement {
    if (!placement.spec.rollout || !revision) return placement
    const lender = placement.status?.rollout?.overridesFrom ?? -1
    const lent =
      revision.index < lender ? this.ownerRecord(placement.metadata.uid).revisions.get(lender) : undefined
    const overrides = (revision.content()?.overrides ??
      lent?.content()?.overrides) as Placement['spec']['overrides']
    return { ...placement, spec: { ...placement.spec, overrides } }
  }

  /** Those that a reader can see, the latest last. */
  revisionsOf({ metadata }: Placement): StoredRevision[] {
    const all = [...this.ownerRecord(metadata.uid).revisions.values()]
    return all.filter((revision) => revision.primary()).sort((left, right) => left.index - right.index)
  }

  copyRecord(cluster: string, { metadata }: KubeObject): CopyRecord {
    const key = `${cluster} ${metadata.uid}`
    const record = this.copies.get(key) ?? { isEdited: false, isScaled: false, appended: new Set() }
    this.copies.set(key, record)
    return record
  }

  /** Those that the controllers' last write of that kind met. */
  webhooksOf(cluster: string, kind: string): readonly Fields[] {
    return this.webhooks.get(`${cluster} ${kind}`) ?? NO_WEBHOOKS
  }

  /** The objects on a member that bear some placement's marks. */
  copiesIn(cluster: string): KubeObject[] {
    return [...(this.held.get(cluster)?.values() ?? [])]
  }

  noteHappening(happening: Happening): void {
    this.notePartitions()
    this.noteTrouble(happening)
    this.sight.note(happening)
  }

  /** The read of a cluster's identity may be the only request to fail, and no happening shows that one. */
  private notePartitions(): void {
    const { faults, cutOffAtMs } = this.fleet
    for (; this.faultsSeen < faults.length; this.faultsSeen++) {
      const fault = faults[this.faultsSeen]?.fault
      if (fault?.type === 'partition') this.everCutOff.add(fault.cluster)
    }
    for (const cluster of this.everCutOff) {
      const atMs = cutOffAtMs(cluster)
      if (atMs > (this.troubledAtMs.get(cluster) ?? -Infinity)) this.troubledAtMs.set(cluster, atMs)
    }
  }

  private noteTrouble(happening: Happening): void {
    if (happening.type === 'fleet') {
      this.past.noteFleet()
      if (happening.actor === 'controllers') this.restartedAtMs = this.fleet.now()
      if (happening.cluster) this.troubledAtMs.set(happening.cluster, this.fleet.now())
    }
    if (happening.type !== 'request' || happening.actor !== 'controllers') return
    const { request, response, cluster } = happening
    if (isWrite(request) && request.kind !== 'ConfigMap' && !succeeded(response))
      this.failedBeyondData.add(cluster)
    if (!isWrite(request) && cluster === this.fleet.hub && response.status === 403)
      this.refusedReadAtMs = this.fleet.now()
    const isInjected = String(valueAt(response.body, 'message')).startsWith('injected failure')
    if ([NO_ANSWER, 401, 429].includes(response.status) || response.status >= 500 || isInjected)
      this.troubledAtMs.set(cluster, this.fleet.now())
  }

  noteRequest(served: Served): void {
    this.notePartitions()
    const nowMs = this.fleet.now()
    this.passStartedMs = Number(valueAt(served.request, 'origin', 'startedMs') ?? Infinity)
    if (this.passStartedMs < nowMs - MOMENT_MS) this.troubledAtMs.set(served.cluster, nowMs)
    if (served.actor === 'controllers' && served.request.kind === 'Lease' && served.writes.length > 0) {
      if (nowMs - this.leasedAtMs > LEASE_GAP_MS) this.restartedAtMs = nowMs
      this.leasedAtMs = nowMs
    }
    const isHub = served.cluster === this.fleet.hub
    for (const write of served.writes) {
      if (isHub) this.noteHubWrite(write, served)
      else this.noteMemberWrite(write)
    }
    if (served.actor === 'controllers') this.noteAttempt(served, isHub)
  }

  private noteAttempt({ cluster, request, response }: Served, isHub: boolean): void {
    const { verb, kind, patchType, dryRun, body, mutations } = request as MutatedRequest
    if (mutations) this.webhooks.set(`${cluster} ${kind}`, mutations)
    const owner = isHub && verb === 'create' ? annotationOf(body, 'snapshot-owner-uid') : undefined
    if (owner !== undefined)
      this.ownerRecord(owner).isRefused = !succeeded(response) && response.status !== 409
    if (isHub || dryRun || patchType !== 'apply' || !succeeded(response)) return
    const sent = body as KubeObject
    const placer = annotationOf(sent, 'placed-by') ?? ''
    noteApply(this.copyRecord(cluster, response.body as KubeObject), {
      body: sent,
      mutations: mutations ?? NO_WEBHOOKS,
      hasIgnored: this.statesOf(placer).some((state) =>
        state?.spec.ignoreFields?.some(({ target }) => isTarget(target, sent)),
      ),
      sources: () =>
        this.statesOf(placer).map(
          (state) => state && this.revisionGiven(state, cluster)?.content()?.resources.get(identityOf(sent)),
        ),
    })
  }

  private noteHubWrite(write: Write, { actor, request }: Served): void {
    const { before, after } = write
    const object = (after ?? before) as KubeObject
    if (this.placements.size > 1) this.rivalSeenAtMs = this.fleet.now()
    this.past.noteWrite(write)
    this.owners.noteWrite(write, this.fleet.now())
    if (isPlacement(after)) {
      this.placements.set(ownerNameOf(after), after)
      this.ownerRecord(after.metadata.uid)
    } else if (isPlacement(before)) this.placements.delete(ownerNameOf(before))
    const uid = ownerUidOf(before ?? object)
    if (uid === undefined) return
    const { revisions } = this.ownerRecord(uid)
    const index = indexOfPiece(before ?? object)
    const revision = revisions.get(index) ?? new StoredRevision(index)
    revision.note(identityOf(object), after)
    const sent = (request as MutatedRequest).body
    const isAsSent = !after || ['spec', 'data'].every((key) => jsonEqual(valueAt(sent, key), after[key]))
    this.ownerRecord(uid).isTampered ||= actor !== 'controllers' || !isAsSent
    if (revision.pieces().length > 0) revisions.set(index, revision)
    else revisions.delete(index)
  }

  private noteMemberWrite({ cluster, actor, before, after }: Write): void {
    const object = (after ?? before) as KubeObject
    if ([before, after].some((each) => each && markedOwner(each)))
      this.past.note(`${cluster} ${identityOf(object)}`, before)
    const held = this.held.get(cluster) ?? new Map<string, KubeObject>()
    this.held.set(cluster, held)
    if (after && markedOwner(after) !== undefined) held.set(object.metadata.uid ?? '', after)
    else held.delete(object.metadata.uid ?? '')
    if (!after) return void this.copies.delete(`${cluster} ${object.metadata.uid}`)
    if (actor === 'system' && !held.has(after.metadata.uid ?? '')) return
    noteChange(this.copyRecord(cluster, after), actor, before, after)
  }
}

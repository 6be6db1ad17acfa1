import * as E from 'fp-ts/lib/Either.js'
import { renderError } from '../../objects/errors/render.js'
import { identityOf, type KubeObject, type ObjectRef, refOf } from '../../objects/object.js'
import { get } from '../../programs/client.js'
import { all, attempt, fleet, isRequestError, type Program, ProgramFailure } from '../../programs/program.js'
import type { RequestError } from '../../objects/errors/request.js'
import type { SchedulingAdapter } from '../../scheduling/adapter.js'
import { type Change, subjectOf } from '../../sync/changes.js'
import { createBody, updateBody } from '../../sync/copy.js'
import { asOwner, FINALIZER, type Placement } from './api.js'
import { type Decision, orphansCopies } from './claims.js'
import { type Goal, type Intent, intentOf } from './intent.js'
import { listLive } from './observe.js'
import { problemOf, unconfirmedDelete } from './outcome.js'
import { policyOf } from './policy.js'
import { foreseeRevision } from './preview-revision.js'
import { UNREACHABLE } from './problems.js'
import { droppedObjects } from './revision.js'
import { decideChanges } from './rollout.js'
import { scheduleIntent } from './schedule.js'
import { type PlacementStatus, statusOf } from './status.js'
import { shaperOf } from './wanted.js'

/** One thing that would happen to an object in a member. Its objects hold Secret values. */
export interface Foreseen {
  /** `release` takes the marks off an orphaned copy. `blocked` is wanted, and cannot be done for now. */
  readonly action: 'create' | 'update' | 'delete' | 'release' | 'conflict' | 'blocked'
  readonly cluster: string
  readonly placement: ObjectRef
  readonly object: ObjectRef
  readonly observed?: KubeObject
  /** What would be applied. */
  readonly body?: KubeObject
  readonly message?: string
}

export interface Unread {
  readonly cluster: string
  readonly message: string
}

/** What the controller would do about one placement. */
export interface Preview {
  readonly placement: ObjectRef
  readonly revision?: number
  /** Why the members would be left as they are. */
  readonly halted?: string
  readonly changes: readonly Foreseen[]
  readonly unread: readonly Unread[]
}

type Findings = Omit<Preview, 'placement'>
type Unsigned = Omit<Foreseen, 'placement' | 'cluster'>

const NO_FINDINGS: Findings = { changes: [], unread: [] }

export const unreadBy = (error: RequestError): Unread => ({
  cluster: error.cluster,
  message: renderError(error),
})

function foresee(change: Change, confirmed: boolean): Unsigned {
  const object = refOf(subjectOf(change))
  const { observed } = change
  if (!confirmed) return { action: 'blocked', object, message: unconfirmedDelete(change).message }
  if (change.type === 'create') return { action: 'create', object, body: createBody(change.copy) }
  if (change.type === 'delete') return { action: 'delete', object, observed }
  if (change.type === 'update')
    return { action: 'update', object, observed, body: updateBody(change.copy, change.observed) }
  const { message } = problemOf(change)
  if (change.type === 'terminating') return { action: 'blocked', object, message }
  return { action: 'conflict', object, message, body: createBody(change.copy) }
}

function findingsOf(
  placement: Placement,
  decisions: readonly Decision[],
  resources: readonly KubeObject[] = [],
  trustsDeletes = false,
): Findings {
  const changes = decisions.flatMap(({ goal, changes, unconfirmed, unknown }) => {
    if (unknown) return []
    const failed = resources.flatMap((object): Unsigned[] => {
      const failure = goal.wanted.failures.get(identityOf(object))
      return failure ? [{ action: 'blocked', object: refOf(object), message: failure.message }] : []
    })
    return [...changes.map((x) => foresee(x, trustsDeletes || !unconfirmed.has(x))), ...failed].map(
      (change) => ({ ...change, cluster: goal.member.name, placement: refOf(placement) }),
    )
  })
  const unread = decisions.flatMap(({ goal, unknown }) => {
    if (unknown === 'unreachable') return { cluster: goal.member.name, message: UNREACHABLE.message }
    return unknown ? unreadBy(unknown) : []
  })
  return { changes, unread }
}

function* previewRelease(placement: Placement, intent: Intent, { member }: Goal): Program<Findings> {
  const cluster = member.name
  const listed = yield* attempt(all(intent.formerKinds.map((kind) => listLive(intent, cluster, kind))))
  if (E.isLeft(listed)) return { changes: [], unread: [unreadBy(listed.left)] }
  const common = { action: 'release', cluster, placement: refOf(placement) } as const
  return { changes: listed.right.flat().map((copy) => ({ ...common, object: refOf(copy) })), unread: [] }
}

function* previewDeletion(placement: Placement, status: PlacementStatus): Program<Findings> {
  if (!placement.metadata.finalizers?.includes(FINALIZER)) return NO_FINDINGS
  const intent = intentOf(placement, status, (yield* fleet()).members, undefined)
  if (!orphansCopies(placement)) return findingsOf(placement, yield* decideChanges(intent, true))
  const each = yield* all(intent.goals.map((goal) => previewRelease(placement, intent, goal)))
  return { changes: each.flatMap((x) => x.changes), unread: each.flatMap((x) => x.unread) }
}

function* previewPass(target: ObjectRef, adapters: readonly SchedulingAdapter[]): Program<Findings> {
  // Deletes are confirmed by this same read, whose failure would there pass in silence.
  const placement = yield* get(target, { live: true })
  if (placement === undefined) return NO_FINDINGS
  const status = statusOf(placement)
  if (placement.metadata.deletionTimestamp) return yield* previewDeletion(placement, status)
  const policy = policyOf(placement)
  if (E.isLeft(policy)) return { ...NO_FINDINGS, halted: policy.left.message }
  const { spec, replicas } = policy.right
  const revision = yield* foreseeRevision(placement, spec, status)
  if (E.isLeft(revision)) return { ...NO_FINDINGS, halted: renderError(revision.left) }

  const { index, resources, isNew } = revision.right
  const wantedIn = shaperOf(asOwner(placement), policy.right, resources)
  const rollout = { revision: index, resources, adopt: spec.whenExists === 'Adopt', wantedIn }
  const { members } = yield* fleet()
  const dropped = yield* droppedObjects(placement, status, members, revision.right)
  const { intent } = yield* scheduleIntent(intentOf(placement, status, members, rollout, dropped), {
    resources,
    policy: replicas,
    adapters,
    ledger: status.scheduling,
  })
  // The hub cannot confirm a delete by a pinned revision that it has yet to store.
  const trustsDeletes = isNew && spec.revision !== undefined
  const decisions = yield* decideChanges(intent, true)
  return { ...findingsOf(placement, decisions, resources, trustsDeletes), revision: index }
}

/** The decisions of the controller's next pass over a placement. It only reads. */
export function* previewPlacement(
  placement: Placement,
  adapters: readonly SchedulingAdapter[],
): Program<Preview> {
  const blank = { ...NO_FINDINGS, placement: refOf(placement) }
  try {
    return { ...blank, ...(yield* previewPass(blank.placement, adapters)) }
  } catch (thrown) {
    if (!(thrown instanceof ProgramFailure)) throw thrown
    const { failure, message } = thrown
    return { ...blank, halted: message, unread: isRequestError(failure) ? [unreadBy(failure)] : [] }
  }
}

import type { Condition } from '../../conditions/condition.js'
import type { RequestError } from '../../objects/errors/request.js'
import type { Outage } from '../../objects/fleet.js'
import { describeRef, type KubeObject } from '../../objects/object.js'
import { isConfidential } from '../../snapshots/provenance.js'
import { ownerOf } from '../../sync/marks.js'
import { causeFirst } from './messages.js'
import { placementNamed } from './names.js'

/** A condition before it is dated. */
export type Verdict = Required<Pick<Condition, 'type' | 'status' | 'reason' | 'message'>>

/** Why a member is not synced. */
export interface MemberProblem {
  readonly state: 'Progressing' | 'Conflict' | 'Failed' | 'Unreachable'
  readonly reason: string
  readonly message: string
}

/** It leaves out the request's own error, which varies and would rewrite the status. */
export const UNREACHABLE: MemberProblem = {
  state: 'Unreachable',
  reason: 'Unreachable',
  message: 'the member does not answer',
}

const DUPLICATE_CLUSTER = 'DuplicateCluster'

/** `UNREACHABLE`, with the steady cause that the fleet knows. */
export function unreachableBy({ cause, message }: Outage): MemberProblem {
  return cause === 'duplicate'
    ? { ...UNREACHABLE, reason: DUPLICATE_CLUSTER, message: `${message}, so nothing is written` }
    : { ...UNREACHABLE, message: `${UNREACHABLE.message}: ${message}` }
}

/** Whether a member's entry says that it is out of reach, whether it is selected or not. */
export const isOutOfReach = ({ reason }: { readonly reason?: string }): boolean =>
  reason === UNREACHABLE.reason || reason === DUPLICATE_CLUSTER

export const inProgress = (reason: string, message: string): MemberProblem => ({
  state: 'Progressing',
  reason,
  message,
})

export function conflictWith(observed: KubeObject): MemberProblem {
  const owner = placementNamed(ownerOf(observed) ?? '')
  const why = owner
    ? `belongs to ${describeRef(owner)}`
    : 'exists and is not ours; delete it, or set whenExists to Adopt'
  return { state: 'Conflict', reason: 'Conflict', message: `${describeRef(observed)} ${why}` }
}

/** A server or webhook may quote what it refuses, so its words about a Secret are left out. */
export function failedRequest(reason: string, error: RequestError, object?: KubeObject): MemberProblem {
  const hidden = object !== undefined && isConfidential(object)
  const message = causeFirst(hidden ? { ...error, message: `status ${error.status}` } : error)
  return { state: 'Failed', reason, message }
}

export const CONFIRMING_DELETE = 'ConfirmingDelete'

export const unconfirmedDelete = (copy: KubeObject): MemberProblem =>
  inProgress(CONFIRMING_DELETE, `${describeRef(copy)} stays until the hub confirms that it is unwanted`)

export function beingDeleted(copy: KubeObject): MemberProblem {
  const { finalizers = [], deletionTimestamp } = copy.metadata
  const held = deletionTimestamp && finalizers.length > 0 ? `, and waits for ${finalizers.join(', ')}` : ''
  return inProgress('Deleting', `${describeRef(copy)} is being deleted${held}`)
}

export const outOfScope = (object: KubeObject): MemberProblem => ({
  state: 'Failed',
  reason: 'OutOfScope',
  message: `${describeRef(object)} has a namespace, but its kind is cluster-scoped on this member`,
})

export const AWAITING_TURN = 'AwaitingTurn'
export const HANDING_OVER = 'HandingOver'

export const describeOwner = (owner: string): string => {
  const placement = placementNamed(owner)
  return placement ? describeRef(placement) : owner
}

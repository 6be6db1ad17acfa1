import * as E from 'fp-ts/lib/Either.js'
import type { RequestError } from '../../objects/errors/request.js'
import { own } from '../../objects/json/fields.js'
import { describeRef, groupKind, type KubeObject } from '../../objects/object.js'
import { sourcesOf } from '../../snapshots/revision.js'
import type { Copy } from '../../sync/copy.js'
import { isKept, SOURCE_ANNOTATION } from '../../sync/marks.js'
import { isNamespaceOrCrd } from '../../sync/order.js'
import { about } from '../api/messages.js'
import { inProgress, type MemberProblem } from '../api/problems.js'
import type { Goal } from '../what-to-hold/intent.js'
import { holderOf } from '../who-owns-a-copy/who-may-take.js'
import type { MemberWrite } from './member-write.js'

/** With them would go data, or other people's objects. */
const HOLDS_DATA = new Set(['/PersistentVolumeClaim', '/PersistentVolume'])

/** Names a refused update: other content, or another copy, is another case. */
export const replacementKey = ({ digest }: Copy, { metadata }: KubeObject): string =>
  `${digest} ${metadata.uid}`

/** Whether an update is to a copy of an earlier object of this name. Nothing else is ever replaced. */
export function isRemade({ wanted }: Goal, { type, identity, observed }: MemberWrite): boolean {
  const source = type === 'update' && wanted.revision && sourcesOf(wanted.revision).get(identity)
  if (!source || !observed || holderOf(observed) === undefined) return false
  const madeFrom = own(observed.metadata.annotations, SOURCE_ANNOTATION)
  // A copy without the mark is from release 0.1.0, and was made after its source.
  return madeFrom
    ? madeFrom !== source.uid
    : source.createdAt > (observed.metadata.creationTimestamp ?? source.createdAt)
}

const isDenial = ({ message }: RequestError): boolean => /denied (the )?request/.test(message)

/** Whether the member objects to the change itself, and not to us or to the moment. */
export const refusesChange = (error: RequestError): boolean =>
  error._tag === 'Refused' &&
  !error.message.includes('metadata.uid') &&
  (error.status === 422 || isDenial(error))

export const isIrreplaceable = ({ object, observed = object }: MemberWrite): boolean =>
  HOLDS_DATA.has(groupKind(object)) || isNamespaceOrCrd(object) || isKept(object) || isKept(observed)

type DryRun = E.Either<RequestError, unknown>

/** A server validates and admits an object before it finds the name taken. */
export const acceptsCreate = (result: DryRun): boolean =>
  E.isRight(result) || result.left.reason === 'AlreadyExists'

/** A webhook that denies every update says nothing about an apply that creates. */
export const permitsPatches = (result: DryRun): boolean => E.isRight(result) || isDenial(result.left)

export const replacing = ({ object }: MemberWrite): MemberProblem =>
  inProgress('Replacing', about('was made again on the hub, and is being replaced', describeRef(object)))

export const notReplaced = (refusal: MemberProblem): MemberProblem => ({
  ...refusal,
  message: `was made again on the hub, but is never replaced: save what the copy holds, and delete it by hand; ${refusal.message}`,
})

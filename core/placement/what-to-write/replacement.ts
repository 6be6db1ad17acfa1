import * as E from 'fp-ts/lib/Either.js'
import type { RequestError } from '../../objects/errors/request.js'
import { itemsAt, jsonEqual, own, valueAt } from '../../objects/json/fields.js'
import { omit } from '../../objects/json/omit.js'
import { describeRef, groupKind, identityOf, type KubeObject } from '../../objects/object.js'
import { cleanResource } from '../../snapshots/clean.js'
import { sourcesOf } from '../../snapshots/revision.js'
import { type Source, sourcesIn } from '../../snapshots/sources.js'
import { type Copy, createBody } from '../../sync/copy.js'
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

export const recordedSource = ({ wanted }: Goal, { identity }: MemberWrite): Source | undefined =>
  wanted.revision && sourcesOf(wanted.revision).get(identity)

/** Release 0.1.0 recorded no sources. The hub's object is a resource's source if it has the same content. */
export function evidentSource({ wanted }: Goal, original: KubeObject): Source | undefined {
  const identity = identityOf(original)
  const stored = wanted.revision?.resources.find((resource) => identityOf(resource) === identity)
  const isSame = stored && jsonEqual(cleanResource(stored), cleanResource(original))
  return isSame ? sourcesIn([original]).get(identity) : undefined
}

/** Whether an update is to a copy of an earlier object of this name. Nothing else is ever replaced. */
export function isRemade(source: Source | undefined, { observed }: MemberWrite): boolean {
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

/** A server accepts the update of a headless Service that names no address, and leaves it headless. */
export const wouldStayHeadless = ({ object, observed, copy }: MemberWrite): boolean =>
  valueAt(observed?.spec, 'clusterIP') === 'None' &&
  groupKind(object) === '/Service' &&
  valueAt(object.spec, 'clusterIP') === undefined &&
  valueAt(object.spec, 'type') !== 'ExternalName' &&
  !copy?.ignored?.some((pointer) => pointer.startsWith('/spec/clusterIP'))

export const staysHeadless = ({ object }: MemberWrite): MemberProblem => ({
  state: 'Failed',
  reason: 'WriteRefused',
  message: about('a headless Service cannot be given an address', describeRef(object)),
})

export const isIrreplaceable = ({ object, observed = object }: MemberWrite): boolean =>
  HOLDS_DATA.has(groupKind(object)) || isNamespaceOrCrd(object) || isKept(object) || isKept(observed)

/** The new object, without the node ports that only the copy which it replaces keeps it from having. */
export function rehearsalBody(copy: Copy, observed: KubeObject, seeds?: readonly string[]): KubeObject {
  const created = createBody(copy, seeds)
  const { resourceVersion, ...metadata } = created.metadata
  if (groupKind(created) !== '/Service') return { ...created, metadata }
  const held = new Set([
    valueAt(observed.spec, 'healthCheckNodePort'),
    ...itemsAt(observed.spec, 'ports').map((port) => valueAt(port, 'nodePort')),
  ])
  const freed = (fields: unknown, key: string): object =>
    omit(fields, held.has(valueAt(fields, key)) ? [key] : [])
  const ports = itemsAt(created.spec, 'ports').map((port) => freed(port, 'nodePort'))
  return { ...created, metadata, spec: { ...freed(created.spec, 'healthCheckNodePort'), ports } }
}

type DryRun = E.Either<RequestError, unknown>

/** A server validates and admits an object before it finds the name taken. */
export const acceptsCreate = (result: DryRun): boolean =>
  E.isRight(result) || result.left.reason === 'AlreadyExists'

/** A webhook that denies every update says nothing about an apply that creates. */
export const permitsPatches = (result: DryRun): boolean => E.isRight(result) || isDenial(result.left)

export const replacing = ({ object }: MemberWrite): MemberProblem =>
  inProgress('Replacing', `${describeRef(object)} was made again on the hub, and is being replaced`)

export const notReplaced = (refusal: MemberProblem): MemberProblem => ({
  ...refusal,
  message: `was made again on the hub, but is never replaced: save what the copy holds, and delete it by hand; ${refusal.message}`,
})

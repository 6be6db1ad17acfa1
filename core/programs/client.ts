import * as E from 'fp-ts/lib/Either.js'
import { type Fields, valueAt, isFields } from '../objects/json/fields.js'
import { detached } from '../objects/json/wire-value.js'
import { type Kind, type KubeObject, type Reference, refOf } from '../objects/object.js'
import type { PartBody, PatchBody, Stored, WholeBody } from '../objects/typed/bodies.js'
import { definitionIn, type ReferenceTo, type Typed } from '../objects/typed/typed-kind.js'
import { requireFit } from './misfits.js'
import { attempt, type Program, ProgramFailure } from './program.js'
import { isUnchanging } from './unchanging.js'
import { EVERY_KIND } from './controller.js'
import {
  type ApiRequest,
  type DiscoverRequest,
  type PatchType,
  type ResourceRequest,
  type ServedKind,
  type ServedKinds,
  VERSION_READ,
} from './wire.js'
import { requireText, valueText } from '../objects/errors/value-text.js'

export interface ClusterOption {
  /** By default the cluster of the target that is passed, or else the hub. */
  readonly cluster?: string
}

export interface ReadOptions extends ClusterOption {
  /** Asks the server even if a cache, which may be behind, could answer. */
  readonly live?: boolean
}

export interface ListOptions extends ReadOptions {
  readonly namespace?: string
  readonly labelSelector?: string
  /** A list with a field selector always asks the server. */
  readonly fieldSelector?: string
  /** Only objects that have an owner reference with this uid. */
  readonly ownerUid?: string
}

export interface WriteOptions extends ClusterOption {
  /** The controller's name by default. */
  readonly fieldManager?: string
  readonly subresource?: string
  readonly dryRun?: boolean
  /** @internal Only the placement controller keeps its own retries. */
  readonly patienceMs?: number
}

export interface ApplyOptions extends WriteOptions {
  /** Takes fields over from other managers; true by default, as controllers should. */
  readonly force?: boolean
}

export interface PatchOptions extends WriteOptions {
  /** `merge` by default. */
  readonly patchType?: Exclude<PatchType, 'apply'>
}

export interface RemoveOptions extends ClusterOption {
  readonly propagationPolicy?: 'Background' | 'Foreground' | 'Orphan'
  readonly gracePeriodSeconds?: number
  /** Deletes only this version. */
  readonly resourceVersion?: string
  /** @internal As for other writes. */
  readonly patienceMs?: number
}

function checkAddress(request: ApiRequest, cluster: string | undefined): void {
  const { verb, kind, name, namespace, labelSelector, fieldSelector } = request as ApiRequest & Fields
  requireText(verb, 'cluster', cluster)
  requireText(verb, 'kind', kind)
  requireText(verb, 'name', name)
  requireText(verb, 'namespace', namespace)
  requireText(verb, 'labelSelector', labelSelector)
  requireText(verb, 'fieldSelector', fieldSelector)
}

function* send<A>(
  of: Kind,
  request: ApiRequest,
  cluster: string | undefined,
  live?: boolean,
  uid?: string,
): Program<A> {
  checkAddress(request, cluster)
  return (yield { type: 'request', cluster, request, live, uid, definition: definitionIn(of) }) as A
}

const uidOf = (reference: Reference): string | undefined =>
  'metadata' in reference ? reference.metadata.uid : undefined

const clusterOf = (reference: Reference, options: ClusterOption): string | undefined =>
  options.cluster ?? ('metadata' in reference ? undefined : (reference as ClusterOption).cluster)

function* unlessMissing<A>(program: Program<A>): Program<A | undefined> {
  const result = yield* attempt(program)
  if (E.isRight(result)) return result.right
  if (result.left._tag === 'NotFound') return undefined
  throw new ProgramFailure(result.left)
}

/** `get`, except that it gives an object that does not fit its definition as `list` does. */
export function find<A extends KubeObject>(
  reference: Reference,
  options: ReadOptions,
): Program<A | undefined> {
  return send(reference, { verb: 'get', ...refOf(reference) }, clusterOf(reference, options), options.live)
}

/** The object, or undefined if it does not exist. A read that fails never gives undefined. */
export function* get<A extends KubeObject = KubeObject, T = KubeObject>(
  reference: ReferenceTo<T> & Typed<A>,
  options: ReadOptions = {},
): Program<A | undefined> {
  return requireFit(yield* find<A>(reference as Reference, options))
}

/** All matching objects, ordered by namespace and name. A list that fails midway gives nothing. */
export function* list<A extends KubeObject = KubeObject>(
  of: Kind & Typed<A>,
  { cluster, live, namespace, labelSelector, fieldSelector, ownerUid }: ListOptions = {},
): Program<readonly A[]> {
  const { apiVersion, kind } = of
  const request = { verb: 'list', apiVersion, kind, namespace, labelSelector, fieldSelector } as const
  checkAddress(request, cluster)
  return (yield {
    type: 'request',
    cluster,
    request,
    live,
    ownerUid,
    definition: definitionIn(of),
  }) as readonly A[]
}

/** How a cluster serves a kind. It fails with `UnknownKind` if it does not. */
export function discover(
  { apiVersion, kind }: Kind,
  { cluster, ...options }: ClusterOption & Pick<DiscoverRequest, 'anyVersion'> = {},
): Program<ServedKind> {
  return send({ apiVersion, kind }, { verb: 'discover', apiVersion, kind, ...options }, cluster)
}

/** A cluster's version of Kubernetes, if its answer has one. */
export function* serverVersion(cluster: string): Program<string | undefined> {
  const version = valueAt(yield* send(VERSION_READ, VERSION_READ, cluster), 'gitVersion')
  return typeof version === 'string' ? version : undefined
}

/** All that the hub serves. */
export const discoverEveryKind = (): Program<ServedKinds> =>
  send(EVERY_KIND, { verb: 'discover', ...EVERY_KIND }, undefined)

/** It may be a Secret, so its values stay out of the message. */
const keysText = (value: unknown): string =>
  isFields(value) ? `an object with the keys ${Object.keys(value).join(', ')}` : valueText(value)

/** The body is taken as it is now, whatever its caller does with it while the request waits. */
function write<A>(
  what: string,
  named: unknown,
  body: unknown,
  { cluster, ...request }: ClusterOption & Omit<ResourceRequest, keyof Kind>,
): Program<A> {
  if (typeof valueAt(named, 'kind') !== 'string')
    throw new TypeError(`${what}: expected an apiVersion and a kind, found ${keysText(named)}`)
  const reference = named as Reference
  return send(
    reference,
    Object.assign(refOf(reference), request, { body: isUnchanging(body) ? body : detached(body, what) }),
    clusterOf(reference, { cluster }),
    undefined,
    uidOf(reference),
  )
}

/** For a generated name, set `metadata.generateName` and leave the name empty. */
export function create<A extends KubeObject, T = KubeObject>(
  object: WholeBody<A, T>,
  options: WriteOptions = {},
): Program<Stored<A, T>> {
  return write('create: object', object, object, { verb: 'create', ...options })
}

/** Replaces the object, if its `resourceVersion` is still current. */
export function update<A extends KubeObject, T = KubeObject>(
  object: WholeBody<A, T>,
  options: WriteOptions = {},
): Program<Stored<A, T>> {
  return write('update: object', object, object, { verb: 'update', ...options })
}

/** Server-side apply. Of a typed kind, any part will do. */
export function apply<A extends KubeObject, T = KubeObject>(
  object: PartBody<A, T>,
  options: ApplyOptions = {},
): Program<Stored<A, T>> {
  const { force = true, ...rest } = options
  return write('apply: object', object, object, { verb: 'patch', patchType: 'apply', force, ...rest })
}

export function patch<A extends KubeObject = KubeObject, T = KubeObject, B = unknown>(
  reference: ReferenceTo<T> & Typed<A>,
  body: PatchBody<B, T>,
  { patchType = 'merge', ...options }: PatchOptions = {},
): Program<A> {
  return write('patch: body', reference, body, { verb: 'patch', patchType, ...options })
}

/** Deletes, and says whether the object was there. Given an object with a uid, it spares a successor. */
export function* remove<T = KubeObject>(
  reference: ReferenceTo<T>,
  options: RemoveOptions = {},
): Program<boolean> {
  const named = reference as Reference
  const { propagationPolicy = 'Background', gracePeriodSeconds, resourceVersion, patienceMs } = options
  const uid = uidOf(named)
  const body = {
    propagationPolicy,
    ...(gracePeriodSeconds !== undefined && { gracePeriodSeconds }),
    preconditions: { ...(uid && { uid }), ...(resourceVersion && { resourceVersion }) },
  }
  const request = { verb: 'delete', ...refOf(named), body, ...(patienceMs && { patienceMs }) } as const
  return (
    (yield* unlessMissing(send(request, request, clusterOf(named, options), undefined, uid))) !== undefined
  )
}

import * as E from 'fp-ts/lib/Either.js'
import { extended } from '../../core/objects/json/fields.js'
import {
  kindKey,
  type KubeObject,
  type ObjectRef,
  type OwnerReference,
  refOf,
} from '../../core/objects/object.js'
import { discover, get, list, remove } from '../../core/programs/client.js'
import { type Controller, EVERY_KIND } from '../../core/programs/controller.js'
import type { LifeInterest } from '../../core/programs/effects.js'
import { all, follow, memory, type Program } from '../../core/programs/program.js'
import { otherOwners } from './pods/ownership.js'
import { dropFinalizer, expecting, patchMetadata } from './pods/writes.js'

const ORPHAN = 'orphan'
const FOREGROUND = 'foregroundDeletion'

/** `waiting` is an owner that is being deleted in the foreground. */
type OwnerState = 'present' | 'waiting' | 'gone'

const holds = ({ metadata }: KubeObject, finalizer: string): boolean =>
  !!metadata.finalizers?.includes(finalizer)
const isDeletingDependents = (object: KubeObject): boolean =>
  !!object.metadata.deletionTimestamp && holds(object, FOREGROUND)
const ownersOf = ({ metadata }: KubeObject): readonly OwnerReference[] => metadata.ownerReferences ?? []
function ownerRef({ metadata }: KubeObject, { apiVersion, kind, name }: OwnerReference): ObjectRef {
  return { apiVersion, kind, namespace: metadata.namespace, name }
}

/** An owner's status changes far more often than its fate, and it may have thousands of dependents. */
const lifeOf = (owner: ObjectRef): LifeInterest => extended(owner, { skipsEdits: true } as const)

const dependentsOf = ({ metadata: { uid, namespace } }: KubeObject): Program<readonly KubeObject[]> =>
  list(EVERY_KIND, { ownerUid: uid, namespace, live: true })

function setOwners(object: KubeObject, owners: readonly OwnerReference[]): Program<KubeObject> {
  return patchMetadata(object, { ownerReferences: owners.length > 0 ? owners : null })
}

const kindsOnceServed = (): Set<string> => new Set()

function* stateOf(dependent: KubeObject, reference: OwnerReference): Program<OwnerState> {
  const ref = ownerRef(dependent, reference)
  const served = yield* memory(kindsOnceServed)
  let found = yield* expecting(['UnknownKind'], get(ref))
  if (E.isRight(found)) served.add(kindKey(ref))
  if (E.isRight(found) && found.right?.metadata.uid !== reference.uid) {
    // A cluster-scoped object cannot have a namespaced owner, and is never collected for one.
    if (!ref.namespace && (yield* discover(ref)).namespaced) return 'present'
    found = yield* expecting(['UnknownKind'], get(ref, { live: true }))
  }
  // A kind that was never served proves nothing, but a deleted definition took its objects along.
  if (E.isLeft(found)) return served.has(kindKey(ref)) ? 'gone' : 'present'
  if (found.right?.metadata.uid !== reference.uid) return 'gone'
  return isDeletingDependents(found.right) ? 'waiting' : 'present'
}

/** Deletes an object whose owners have all gone, or else forgets those that have. */
function* collect(object: KubeObject): Program<void> {
  const owners = ownersOf(object)
  const states = yield* all(owners.map((owner) => stateOf(object, owner)))
  const remaining = owners.filter((_, i) => states[i] === 'present')
  if (remaining.length === owners.length) return
  if (remaining.length > 0) return void (yield* setOwners(object, remaining))

  const dependents = states.includes('waiting') ? yield* dependentsOf(object) : []
  // In a cycle of owners each would wait for the next for ever.
  const unblocked = dependents.some(isDeletingDependents)
    ? yield* setOwners(
        object,
        owners.map((owner) => ({ ...owner, blockOwnerDeletion: false })),
      )
    : object
  const ownPolicy = holds(object, ORPHAN) ? 'Orphan' : holds(object, FOREGROUND) ? 'Foreground' : 'Background'
  yield* remove(unblocked, {
    propagationPolicy: dependents.length > 0 ? 'Foreground' : ownPolicy,
    resourceVersion: unblocked.metadata.resourceVersion,
  })
}

function* orphanDependents(owner: KubeObject): Program<void> {
  const dependents = yield* dependentsOf(owner)
  yield* all(dependents.map((dependent) => setOwners(dependent, otherOwners(dependent, owner))))
  yield* dropFinalizer(owner, ORPHAN)
}

/** Each dependent follows its owner and collects itself; the owner only waits for those that block. */
function* awaitDependents(owner: KubeObject): Program<void> {
  const blocks = (dependent: KubeObject): boolean =>
    ownersOf(dependent).some(
      ({ uid, blockOwnerDeletion }) => uid === owner.metadata.uid && blockOwnerDeletion,
    )
  if (!(yield* dependentsOf(owner)).some(blocks)) yield* dropFinalizer(owner, FOREGROUND)
}

/** An object that may need collecting, and the owners whose deletion waits for it. */
function concernedBy(object: KubeObject): readonly ObjectRef[] {
  if (!object.metadata.ownerReferences && !object.metadata.deletionTimestamp) return []
  const blocked = ownersOf(object).filter(({ blockOwnerDeletion }) => blockOwnerDeletion)
  return [refOf(object), ...blocked.map((owner) => ownerRef(object, owner))]
}

/** Kubernetes' garbage collector: background, foreground and orphaning deletion. */
export const garbageCollector: Controller = {
  name: 'generic-garbage-collector',
  watches: [{ ...EVERY_KIND, targets: concernedBy }],
  *reconcile(target) {
    const found = yield* expecting(['UnknownKind'], get(target))
    const object = E.isRight(found) ? found.right : undefined
    if (!object) return
    if (!object.metadata.deletionTimestamp) {
      yield* follow(...ownersOf(object).map((owner) => lifeOf(ownerRef(object, owner))))
      yield* collect(object)
    } else if (holds(object, ORPHAN)) yield* orphanDependents(object)
    else if (holds(object, FOREGROUND)) yield* awaitDependents(object)
  },
}

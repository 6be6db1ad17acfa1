import { requireShape } from '../../objects/arguments.js'
import { extended } from '../../objects/json/fields.js'
import {
  describeRef,
  groupKind,
  type Kind,
  type KubeObject,
  type OwnerReference,
} from '../../objects/object.js'
import type { Typed } from '../../objects/typed/typed-kind.js'
import type { Source } from '../controller.js'

export const controllerOf = ({ metadata }: KubeObject): OwnerReference | undefined =>
  metadata.ownerReferences?.find(({ controller }) => controller)

function requireKind(caller: string, argument: string, kind: Kind): void {
  requireShape(caller, argument, kind, 'an object')
  requireShape(caller, `${argument}.apiVersion`, kind.apiVersion, 'a string')
  requireShape(caller, `${argument}.kind`, kind.kind, 'a string')
}

/** The garbage collector looks for an owner in its child's namespace, and deletes the child if none is there. */
function requireReach(owner: KubeObject, child: KubeObject): void {
  const { namespace } = owner.metadata
  if (!namespace || namespace === child.metadata.namespace) return
  throw new TypeError(
    `ownedBy: ${describeRef(owner)} can own only objects of namespace ${namespace}, but ${describeRef(child)} ` +
      (child.metadata.namespace ? 'is in another' : 'names none'),
  )
}

/**
 * The child with the owner as its controller, so that it is deleted with the owner. Its other owners stay.
 * It throws if the owner has no uid, is in another namespace, or the child has another controller.
 */
export function ownedBy<const A extends KubeObject>(owner: KubeObject, child: A): A {
  for (const [argument, object] of [['owner', owner] as const, ['child', child] as const]) {
    requireKind('ownedBy', argument, object)
    requireShape('ownedBy', `${argument}.metadata`, object.metadata, 'an object')
  }
  const { apiVersion, kind } = owner
  const { name, uid } = owner.metadata
  if (!uid) throw new TypeError('ownedBy: owner must have been read from a cluster, with its uid')
  requireReach(owner, child)
  const isOwner = (each: OwnerReference): boolean =>
    each.name === name && groupKind(each) === groupKind(owner)
  const rival = controllerOf(child)
  if (rival && !isOwner(rival))
    throw new Error(`ownedBy: ${describeRef(child)} is already controlled by ${rival.kind} ${rival.name}`)

  const reference = { apiVersion, kind, name, uid, controller: true, blockOwnerDeletion: true }
  const owners = child.metadata.ownerReferences ?? []
  const index = owners.findIndex(isOwner)
  const others = owners.filter((each) => !isOwner(each))
  const ownerReferences = others.toSpliced(index < 0 ? others.length : index, 0, reference)
  return { ...child, metadata: extended(child.metadata, { ownerReferences }) }
}

/** A watch of children. A change to one reconciles its controller, if that is of the owner's group and kind. */
export function owns<A extends KubeObject = KubeObject>(
  kind: Kind & Typed<A>,
  ownerKind: Kind,
  options: Omit<Source<NoInfer<A>>, keyof Kind | 'targets'> = {},
): Source {
  requireKind('owns', 'kind', kind)
  requireKind('owns', 'ownerKind', ownerKind)
  const owner = { apiVersion: ownerKind.apiVersion, kind: ownerKind.kind }
  return {
    ...kind,
    ...options,
    ownerKind,
    targets: (child, cluster) => {
      const controller = controllerOf(child)
      if (!controller || groupKind(controller) !== groupKind(owner)) return []
      return [{ ...owner, cluster, namespace: child.metadata.namespace, name: controller.name }]
    },
  }
}

import {
  groupKind,
  identityOf,
  type KubeObject,
  NAMESPACE,
  type Reference,
} from '../../../../core/objects/object.js'
import { isControllersWork } from '../model/contents.js'
import { namedBy } from '../model/dependencies.js'
import type { Placement, ResourceSelector } from '../model/placement.js'
import { isNeverCopied, matchesOf, selects } from '../model/selection.js'
import { located, manifestsIn } from '../model/unwrapping.js'
import { everythingIn, isWide } from '../model/wide-selection.js'
import type { Chronicle } from './chronicle.js'

type StatesOf = (reference: Reference) => (KubeObject | undefined)[]

/** Whether a wrapper stands for its manifests in some state, and so may not be placed itself. */
export const mayBeWrapper = (placement: Placement, states: readonly (KubeObject | undefined)[]): boolean =>
  states.some((state) => state && matchesOf(placement, state).some(({ unwrap }) => unwrap))

/** Whether one Namespace, wrapper or workload has brought the object in throughout. */
export function hasBrought(
  { fleet }: Chronicle,
  placement: Placement,
  object: KubeObject,
  statesOf: StatesOf,
): boolean {
  const { namespace } = object.metadata
  const home = placement.metadata.namespace
  const isIt = (other: KubeObject): boolean => identityOf(other) === identityOf(object)
  const always = (reference: Reference, holds: (state: KubeObject) => boolean): boolean =>
    statesOf(reference).every((state) => state && holds(state))
  const isOnHub = (): boolean => always(object, (state) => !isNeverCopied(state))
  function brings(selector: ResourceSelector, root: KubeObject): boolean {
    if (selector.withContents) {
      const neighbours = (): KubeObject[] =>
        everythingIn(root.metadata.name, fleet).flatMap((x) => statesOf(x).filter((y) => !!y))
      const isUsers = always(object, (state) => !isControllersWork(state, neighbours))
      return isUsers && isOnHub() && !mayBeWrapper(placement, statesOf(object))
    }
    const manifests = selector.unwrap ? (manifestsIn(root) ?? []) : []
    const brought = selector.unwrap
      ? manifests.map((each) => located(each, root, manifests, home, fleet))
      : [root]
    if (selector.unwrap && brought.some((each) => isIt(each) && !isNeverCopied(each))) return true
    return (
      !!selector.withDependencies && brought.flatMap(namedBy).some((each) => isIt(each.object)) && isOnHub()
    )
  }
  return placement.spec.resourceSelectors.filter(isWide).some((selector) => {
    const isNamespace = selector.withContents && groupKind(selector) === groupKind(NAMESPACE)
    const roots = isNamespace
      ? [{ ...NAMESPACE, name: namespace ?? '' }]
      : fleet.list(selector, { namespace: home })
    const isMatched = (root: KubeObject): boolean =>
      matchesOf(placement, root).includes(selector) && selects(placement, root, statesOf)
    return (
      (home ?? namespace) === namespace &&
      roots.some((root) => always(root, (x) => isMatched(x) && brings(selector, x)))
    )
  })
}

import { valueAt } from '../../../../core/objects/json/fields.js'
import { groupKind, identityOf, type KubeObject, type ObjectRef } from '../../../../core/objects/object.js'
import type { Inspection } from '../../invariant.js'
import { DEFINITION, isOurKind, OUR_GROUP, SYSTEM_NAMESPACE } from './marks.js'
import { isValidSelector, matches, type Placement, type ResourceSelector } from './placement.js'
import { servedKind } from './server.js'

const UNSELECTED_SECRETS = [
  `${OUR_GROUP}/snapshot`,
  'kubernetes.io/service-account-token',
  'bootstrap.kubernetes.io/token',
]
const API_SERVICE_KINDS = ['/Service', '/Endpoints', 'discovery.k8s.io/EndpointSlice']

/** Our own objects, and what each cluster makes for itself. */
export function isNeverCopied(object: KubeObject): boolean {
  const [kind, { namespace, name }] = [groupKind(object), object.metadata]
  return (
    isOurKind(object) ||
    (kind === groupKind(DEFINITION) && valueAt(object, 'spec', 'group') === OUR_GROUP) ||
    (kind === '/ConfigMap' && name === 'kube-root-ca.crt') ||
    (kind === '/ServiceAccount' && name === 'default') ||
    (kind === '/Secret' && UNSELECTED_SECRETS.includes(String(object.type))) ||
    (API_SERVICE_KINDS.includes(kind) && namespace === 'default' && name === 'kubernetes')
  )
}

/** The placement's selectors that match the object. */
export function matchesOf({ spec, metadata }: Placement, object: KubeObject): ResourceSelector[] {
  const { name, namespace, labels } = object.metadata
  const isSystem = (groupKind(object) === '/Namespace' ? name : namespace) === SYSTEM_NAMESPACE
  return spec.resourceSelectors.filter((selector) => {
    const scope = metadata.namespace ?? selector.namespace
    return (
      selector.kind === object.kind &&
      groupKind(selector) === groupKind(object) &&
      (selector.name ?? name) === name &&
      (scope ?? namespace) === namespace &&
      (!isSystem || (namespace === undefined ? selector.name : scope) === SYSTEM_NAMESPACE) &&
      matches(selector.labelSelector, labels) &&
      !isNeverCopied(object)
    )
  })
}

/** Whether the placement selects a hub's object. `statesOf` gives what its controller may have looked like. */
export function selects(
  placement: Placement,
  object: KubeObject,
  statesOf: (ref: ObjectRef) => readonly (KubeObject | undefined)[],
): boolean {
  const selectors = matchesOf(placement, object)
  if (selectors.length === 0) return false
  const parent = object.metadata.ownerReferences?.find(({ controller }) => controller)
  if (!parent || selectors.some(({ name }) => name)) return true
  const { apiVersion, kind, name, uid } = parent
  return !statesOf({ apiVersion, kind, name, namespace: object.metadata.namespace }).some(
    (state) => state?.metadata.uid === uid && matchesOf(placement, state).length > 0,
  )
}

/** Whether each resource selector is well formed, names a kind of the hub, and stays within the placement's reach. */
export const canSelect = ({ spec, metadata }: Placement, fleet: Inspection): boolean =>
  spec.resourceSelectors.every((selector) => {
    const served = servedKind(fleet.server(fleet.hub), selector)
    const { name, namespace, labelSelector } = selector
    return (
      !!served?.verbs.includes('watch') &&
      isValidSelector(labelSelector) &&
      !(name && labelSelector) &&
      !/^\.\.?$|[/%]/.test(name ?? '') &&
      /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/.test(namespace ?? 'default') &&
      (served?.namespaced || (metadata.namespace ?? namespace) === undefined) &&
      (metadata.namespace === undefined || (namespace ?? metadata.namespace) === metadata.namespace)
    )
  })

/** What the placement selects now, by identity, each in the version of the first selector that has it. */
export function selectionOf(placement: Placement, fleet: Inspection): ReadonlyMap<string, KubeObject> {
  const selected = new Map<string, KubeObject>()
  for (const selector of placement.spec.resourceSelectors) {
    for (const object of fleet.list(selector, { namespace: placement.metadata.namespace })) {
      if (selected.has(identityOf(object)) || !matchesOf(placement, object).includes(selector)) continue
      if (selects(placement, object, (ref) => [fleet.get(ref)])) selected.set(identityOf(object), object)
    }
  }
  return selected
}

import { groupOf, type Kind } from '../objects/object.js'
import { isCustomResource } from '../objects/built-in-groups.js'

const NAMESPACE_AND_CRD = ['/Namespace', 'apiextensions.k8s.io/CustomResourceDefinition']

/** What admission or a starting pod looks up. */
const PREREQUISITES = [
  ...['/ServiceAccount', '/Secret', '/ConfigMap', '/LimitRange', '/ResourceQuota'],
  ...['rbac.authorization.k8s.io/Role', 'rbac.authorization.k8s.io/ClusterRole'],
  ...['scheduling.k8s.io/PriorityClass', 'storage.k8s.io/StorageClass', 'node.k8s.io/RuntimeClass'],
]

/** What sends requests to a Service, and would fail other writes while that is not there. */
const INTERCEPTORS = [
  'admissionregistration.k8s.io/MutatingWebhookConfiguration',
  'admissionregistration.k8s.io/ValidatingWebhookConfiguration',
  'apiregistration.k8s.io/APIService',
]

const inWave = (wave: number, groupKinds: readonly string[]): [string, { group: string; wave: number }][] =>
  groupKinds.map((each) => {
    const [group = '', kind = ''] = each.split('/')
    return [kind, { group, wave }]
  })

/** By kind alone, so that finding one builds no key. */
const WAVES = new Map([
  ...inWave(0, NAMESPACE_AND_CRD),
  ...inWave(1, PREREQUISITES),
  ...inWave(3, INTERCEPTORS),
])

/** Objects are written in rising waves and deleted in falling ones. Within a wave, any order will do. */
function waveOf({ apiVersion, kind }: Kind): number {
  const listed = WAVES.get(kind)
  return listed?.group === groupOf(apiVersion) ? listed.wave : 2
}

/** Deleting one would delete other people's objects with it. */
export const isNamespaceOrCrd = (kind: Kind): boolean => waveOf(kind) === 0

const FIRST_DELETE = 10
const LAST_DELETE = 100

/**
 * Operations are made in rising steps: writes first, so that a renamed object is never missing, and
 * custom resources before the operator that finalizes them.
 */
export function stepOf(type: string, kind: Kind): number {
  if (type !== 'delete') return waveOf(kind)
  return isCustomResource(kind) ? FIRST_DELETE : LAST_DELETE - waveOf(kind)
}

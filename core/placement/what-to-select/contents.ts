import { itemsAt, own, valueAt } from '../../objects/json/fields.js'
import { groupKind, groupOf, type Kind, type KubeObject } from '../../objects/object.js'
import { API_GROUP } from '../../snapshots/keys.js'
import { isNeverSelected } from '../../snapshots/never-selected.js'

/** Only machines make these. */
const MACHINE_KINDS = new Set([
  '/Event',
  'events.k8s.io/Event',
  'coordination.k8s.io/Lease',
  'coordination.k8s.io/LeaseCandidate',
  'apps/ControllerRevision',
  'storage.k8s.io/CSIStorageCapacity',
  'certificates.k8s.io/PodCertificateRequest',
])

export const mayHoldContents = (group: string): boolean =>
  group !== API_GROUP && !/(^|\.)metrics\.k8s\.io$/.test(group)

interface Served extends Kind {
  readonly namespaced: boolean
  readonly verbs: readonly string[]
}

/** The kinds that a user can put in a namespace, each in the first of its versions. */
export function contentKindsAmong(served: readonly Served[]): Kind[] {
  const kinds = new Map<string, Kind>()
  for (const { apiVersion, kind, namespaced, verbs } of served) {
    const key = groupKind({ apiVersion, kind })
    // What cannot be deleted is computed, and not stored.
    const isStored = verbs.includes('watch') && verbs.includes('delete')
    if (
      namespaced &&
      isStored &&
      mayHoldContents(groupOf(apiVersion)) &&
      !MACHINE_KINDS.has(key) &&
      !kinds.has(key)
    )
      kinds.set(key, { apiVersion, kind })
  }
  return [...kinds.values()]
}

const LEADER = 'control-plane.alpha.kubernetes.io/leader'

/** By kind, the labels and annotations that controllers put on what they make and do not own, or own no more. */
const SIGNATURES: ReadonlyMap<string, readonly string[]> = new Map([
  ['/ConfigMap', [LEADER]],
  [
    '/Endpoints',
    [LEADER, 'endpoints.kubernetes.io/managed-by', 'endpoints.kubernetes.io/last-change-trigger-time'],
  ],
  ['/Pod', ['pod-template-hash', 'controller-revision-hash', 'batch.kubernetes.io/controller-uid']],
  ['/Secret', ['cert-manager.io/certificate-name']],
  ['apps/ReplicaSet', ['deployment.kubernetes.io/revision']],
  ['batch/Job', ['batch.kubernetes.io/cronjob-scheduled-timestamp']],
])

const TRUST_BUNDLES = ['istio-ca-root-cert', 'openshift-service-ca.crt']

const isWrittenByKubernetes = ({ metadata }: KubeObject, ...field: readonly string[]): boolean =>
  metadata.managedFields?.some(
    ({ manager = '', fieldsV1 }) =>
      ['kube-controller-manager', 'k3s'].includes(manager) && valueAt(fieldsV1, ...field),
  ) ?? false

/** What the controllers of these objects make without owning it. A claim is named up to its ordinal. */
const offspringOf = (objects: readonly KubeObject[]): Set<string> =>
  new Set(
    objects.flatMap((object) => {
      const { name } = object.metadata
      if (groupKind(object) === '/Service')
        return Object.keys(valueAt(object.spec, 'selector') ?? {}).length > 0 ? `Endpoints ${name}` : []
      const templates =
        groupKind(object) === 'apps/StatefulSet' ? itemsAt(object.spec, 'volumeClaimTemplates') : []
      return templates.map((template) => `claim ${String(valueAt(template, 'metadata', 'name'))}-${name}-#`)
    }),
  )

function isMachineMade(object: KubeObject, offspring: ReadonlySet<string>): boolean {
  const { name, labels, annotations, ownerReferences } = object.metadata
  const kind = groupKind(object)
  if (ownerReferences?.length || isNeverSelected(object)) return true
  if (SIGNATURES.get(kind)?.some((key) => (own(labels, key) ?? own(annotations, key)) !== undefined))
    return true
  switch (kind) {
    case '/ConfigMap':
      return TRUST_BUNDLES.includes(name)
    case '/Endpoints':
      return offspring.has(`Endpoints ${name}`) || isWrittenByKubernetes(object)
    case 'discovery.k8s.io/EndpointSlice':
      return own(labels, 'endpointslice.kubernetes.io/managed-by')?.endsWith('-controller.k8s.io') ?? false
    case '/PersistentVolumeClaim':
      // It outlives its StatefulSet, and is then known by who wrote its spec.
      return (
        offspring.has(`claim ${name.replace(/\d+$/, '#')}`) ||
        isWrittenByKubernetes(object, 'f:spec', 'f:accessModes')
      )
    default:
      return false
  }
}

/** Of all the objects in one namespace, those that no controller made. */
export function usersObjects(objects: readonly KubeObject[]): KubeObject[] {
  const offspring = offspringOf(objects)
  return objects.filter((object) => !isMachineMade(object, offspring))
}

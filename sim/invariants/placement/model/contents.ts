import { isFields, itemsAt, valueAt } from '../../../../core/objects/json/fields.js'
import { groupKind, type KubeObject } from '../../../../core/objects/object.js'
import { managersOf } from './paths.js'

const TRANSIENT =
  /^(\/Event|events\.k8s\.io\/|coordination\.k8s\.io\/|apps\/ControllerRevision$|storage\.k8s\.io\/CSIStorageCapacity$)/
const LEADER = 'control-plane.alpha.kubernetes.io/leader'

/** Whether a controller made an object, of which `neighbours` are the others in its namespace. */
export function isControllersWork(object: KubeObject, neighbours: () => readonly KubeObject[]): boolean {
  const { name, labels, annotations, ownerReferences = [], managedFields = [] } = object.metadata
  const bears = (...keys: string[]): boolean => keys.some((key) => key in { ...labels, ...annotations })
  const some = (kind: string, holds: (other: KubeObject) => boolean): boolean =>
    neighbours().some((other) => groupKind(other) === kind && holds(other))
  const isKubernetes = (manager = ''): boolean => /^(kube-controller-manager|k3s)$/.test(manager)
  const isClaimOf = (set: KubeObject): boolean =>
    itemsAt(set.spec, 'volumeClaimTemplates').some((template) => {
      const stem = `${String(valueAt(template, 'metadata', 'name'))}-${set.metadata.name}-`
      return name.startsWith(stem) && /^\d+$/.test(name.slice(stem.length))
    })
  const signs: Record<string, () => boolean> = {
    '/ConfigMap': () => bears(LEADER) || /^(istio-ca-root-cert|openshift-service-ca\.crt)$/.test(name),
    '/Secret': () => bears('cert-manager.io/certificate-name'),
    '/Pod': () =>
      bears('pod-template-hash', 'controller-revision-hash', 'batch.kubernetes.io/controller-uid'),
    'apps/ReplicaSet': () => bears('deployment.kubernetes.io/revision'),
    'batch/Job': () => bears('batch.kubernetes.io/cronjob-scheduled-timestamp'),
    '/PersistentVolumeClaim': () =>
      managersOf(object, ['spec', 'accessModes']).some(isKubernetes) || some('apps/StatefulSet', isClaimOf),
    '/Endpoints': () =>
      bears(
        LEADER,
        'endpoints.kubernetes.io/managed-by',
        'endpoints.kubernetes.io/last-change-trigger-time',
      ) ||
      managedFields.some(({ manager }) => isKubernetes(manager)) ||
      some(
        '/Service',
        (service) => service.metadata.name === name && isFields(valueAt(service.spec, 'selector')),
      ),
    'discovery.k8s.io/EndpointSlice': () =>
      /-controller\.k8s\.io$/.test(labels?.['endpointslice.kubernetes.io/managed-by'] ?? ''),
  }
  const kind = groupKind(object)
  return ownerReferences.length > 0 || TRANSIENT.test(kind) || !!signs[kind]?.()
}

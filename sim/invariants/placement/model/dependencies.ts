import { isFields, itemsAt, valueAt } from '../../../../core/objects/json/fields.js'
import { groupKind, type Kind, type KubeObject } from '../../../../core/objects/object.js'
import { builtInKinds } from '../../../apiserver/schema/built-in.js'
import { annotationOf } from './marks.js'

const WITH_PODS = /^(\/(Pod|PodTemplate|ReplicationController)|apps\/(?!ControllerRevision).*|batch\/.*)$/

export const canHavePods = (kind: Kind): boolean =>
  WITH_PODS.test(groupKind(kind)) || !builtInKinds.some((each) => groupKind(each) === groupKind(kind))

export const isSharedDependency = (object: KubeObject | undefined): boolean =>
  annotationOf(object, 'dependency') === 'true'

/** What a pod names, as a bare object. */
interface Named {
  readonly object: KubeObject
  readonly isOptional: boolean
}

/** Kubernetes spells the keys of its references alike, wherever in a pod they stand. */
function kindUnder(key: string): string | undefined {
  if (/^configMap(Key)?(Ref)?$/.test(key)) return 'ConfigMap'
  if (/^(secret(Key)?(Ref)?|\w+SecretRef|imagePullSecrets|azureFile)$/.test(key)) return 'Secret'
  return key === 'persistentVolumeClaim' ? 'PersistentVolumeClaim' : undefined
}

export function namedBy(workload: KubeObject): Named[] {
  const { namespace } = workload.metadata
  const named: Named[] = []
  const note = (kind: string, name: unknown, isOptional: boolean): void => {
    if (typeof name === 'string' && /^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$/.test(name))
      named.push({ object: { apiVersion: 'v1', kind, metadata: { name, namespace } }, isOptional })
  }
  const templates = itemsAt(workload.spec, 'volumeClaimTemplates').map((each) =>
    valueAt(each, 'metadata', 'name'),
  )
  function visit(key: string, value: unknown, isInPod: boolean): void {
    if (Array.isArray(value)) return value.forEach((item) => visit(key, item, isInPod))
    if (!isFields(value) || (key === 'volumes' && templates.includes(value.name))) return
    const isPod = !isInPod && Array.isArray(value.containers)
    if (isPod) note('ServiceAccount', value.serviceAccountName || value.serviceAccount, false)
    const kind = isInPod && kindUnder(key)
    if (kind) note(kind, value.secretName ?? value.claimName ?? value.name, value.optional === true)
    for (const [inner, child] of Object.entries(value)) visit(inner, child, isInPod || isPod)
  }
  if (namespace && canHavePods(workload)) visit('', workload.spec ?? workload.template, false)
  return named
}

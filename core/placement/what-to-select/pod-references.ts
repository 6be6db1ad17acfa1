import { type Fields, isContainer, isFields, itemsAt, valueAt } from '../../objects/json/fields.js'
import { groupKind, identityOf, type Kind, type KubeObject, type ObjectRef } from '../../objects/object.js'
import { isDnsSubdomain } from '../../objects/text/names.js'
import { isCustomResource } from '../../objects/built-in-groups.js'

/** An object that a pod template names. */
export interface PodReference extends ObjectRef {
  /** The pod starts without it. */
  readonly optional: boolean
}

const TEMPLATE = ['spec', 'template', 'spec']
const POD_SPECS: ReadonlyMap<string, readonly string[]> = new Map([
  ['/Pod', ['spec']],
  ['/PodTemplate', ['template', 'spec']],
  ['/ReplicationController', TEMPLATE],
  ['apps/DaemonSet', TEMPLATE],
  ['apps/Deployment', TEMPLATE],
  ['apps/ReplicaSet', TEMPLATE],
  ['apps/StatefulSet', TEMPLATE],
  ['batch/Job', TEMPLATE],
  ['batch/CronJob', ['spec', 'jobTemplate', ...TEMPLATE]],
])

export const mayHavePodTemplate = (kind: Kind): boolean =>
  POD_SPECS.has(groupKind(kind)) || isCustomResource(kind)

export const mayBeDependency = (kind: Kind): boolean =>
  ['/ConfigMap', '/Secret', '/PersistentVolumeClaim', '/ServiceAccount'].includes(groupKind(kind))

/** In a custom resource, a pod's spec is known by its list of containers. */
function podSpecsWithin(value: unknown): unknown[] {
  if (Array.isArray(valueAt(value, 'containers'))) return [value]
  return isContainer(value) ? Object.values(value).flatMap(podSpecsWithin) : []
}

function podSpecsOf(object: KubeObject): unknown[] {
  const path = POD_SPECS.get(groupKind(object))
  if (path) return [valueAt(object, ...path)]
  return isCustomResource(object) ? podSpecsWithin(object.spec) : []
}

/** A kind, the map that names an object of it, and the key of the name there. */
type Naming = readonly [kind: string, holder: unknown, key?: string]

const namedByContainer = (container: unknown): Naming[] => [
  ...itemsAt(container, 'env').flatMap((variable): Naming[] => [
    ['ConfigMap', valueAt(variable, 'valueFrom', 'configMapKeyRef')],
    ['Secret', valueAt(variable, 'valueFrom', 'secretKeyRef')],
  ]),
  ...itemsAt(container, 'envFrom').flatMap((source): Naming[] => [
    ['ConfigMap', valueAt(source, 'configMapRef')],
    ['Secret', valueAt(source, 'secretRef')],
  ]),
]

const DRIVERS_WITH_SECRET = ['cephfs', 'cinder', 'flexVolume', 'iscsi', 'rbd', 'scaleIO', 'storageos']

const namedByVolume = (volume: unknown): Naming[] => [
  ['ConfigMap', valueAt(volume, 'configMap')],
  ['Secret', valueAt(volume, 'secret'), 'secretName'],
  ['Secret', valueAt(volume, 'azureFile'), 'secretName'],
  ['Secret', valueAt(volume, 'csi', 'nodePublishSecretRef')],
  ...DRIVERS_WITH_SECRET.map((driver): Naming => ['Secret', valueAt(volume, driver, 'secretRef')]),
  ['PersistentVolumeClaim', valueAt(volume, 'persistentVolumeClaim'), 'claimName'],
  ...itemsAt(valueAt(volume, 'projected'), 'sources').flatMap((source): Naming[] => [
    ['ConfigMap', valueAt(source, 'configMap')],
    ['Secret', valueAt(source, 'secret')],
  ]),
]

function namedByPod(pod: unknown, replacedVolumes: readonly unknown[]): Naming[] {
  const containers = ['initContainers', 'containers', 'ephemeralContainers'].flatMap((key) =>
    itemsAt(pod, key),
  )
  const volumes = itemsAt(pod, 'volumes').filter(
    (volume) => !replacedVolumes.includes(valueAt(volume, 'name')),
  )
  return [
    ['ServiceAccount', pod, valueAt(pod, 'serviceAccountName') ? 'serviceAccountName' : 'serviceAccount'],
    ...itemsAt(pod, 'imagePullSecrets').map((secret): Naming => ['Secret', secret]),
    ...containers.flatMap(namedByContainer),
    ...volumes.flatMap(namedByVolume),
  ]
}

/** What an object's pod templates name, each once. */
export function referencesOf(object: KubeObject): PodReference[] {
  const { namespace } = object.metadata
  // A StatefulSet's claim template takes the place of the volume of its name.
  const replaced = itemsAt(object.spec, 'volumeClaimTemplates').map((claim) =>
    valueAt(claim, 'metadata', 'name'),
  )
  const namings = namespace ? podSpecsOf(object).flatMap((pod) => namedByPod(pod, replaced)) : []
  const references = new Map<string, PodReference>()
  for (const [kind, holder, key = 'name'] of namings) {
    const { [key]: name, optional }: Fields = isFields(holder) ? holder : {}
    if (typeof name !== 'string' || !isDnsSubdomain(name)) continue
    const reference = { apiVersion: 'v1', kind, namespace, name, optional: optional === true }
    if (references.get(identityOf(reference))?.optional !== false)
      references.set(identityOf(reference), reference)
  }
  return [...references.values()]
}

import { copyJson } from '../../../../../core/objects/json/json-text.js'
import { CONTAINER_LISTS, type Container, type PodSpec } from './shapes.js'

function dropFromContainer(container: Container, imageVolumes: readonly string[]): void {
  const { lifecycle, env = [], volumeMounts } = container
  if (container.restartPolicyRules) delete container.restartPolicyRules
  for (const { valueFrom } of env) if (valueFrom?.fileKeyRef) delete valueFrom.fileKeyRef
  if (lifecycle?.stopSignal !== undefined) {
    delete lifecycle.stopSignal
    if (!lifecycle.postStart && !lifecycle.preStop) delete container.lifecycle
  }
  if (!volumeMounts || imageVolumes.length === 0) return
  container.volumeMounts = volumeMounts.filter(({ name }) => !imageVolumes.includes(name))
  if (container.volumeMounts.length === 0) delete container.volumeMounts
}

function dropGatedFields(spec: PodSpec): void {
  if (spec.hostnameOverride !== undefined) delete spec.hostnameOverride
  const imageVolumes: string[] = []
  for (const volume of spec.volumes ?? []) {
    if (volume.image) imageVolumes.push(volume.name)
    for (const source of volume.projected?.sources ?? []) {
      if (source.clusterTrustBundle) delete source.clusterTrustBundle
      if (source.podCertificate) delete source.podCertificate
    }
  }
  if (imageVolumes.length > 0) spec.volumes = spec.volumes?.filter(({ image }) => !image)
  if (spec.volumes?.length === 0) delete spec.volumes
  for (const container of spec.containers ?? [])
    if (container.restartPolicy !== undefined) delete container.restartPolicy
  for (const container of spec.initContainers ?? [])
    if ((container.restartPolicy ?? 'Always') !== 'Always') delete container.restartPolicy
  for (const list of CONTAINER_LISTS)
    for (const container of spec[list] ?? []) dropFromContainer(container, imageVolumes)
}

const mayBeGated = ({ restartPolicy, restartPolicyRules, lifecycle, env }: Container): boolean =>
  (restartPolicy ?? restartPolicyRules ?? lifecycle?.stopSignal) !== undefined ||
  !!env?.some(({ valueFrom }) => valueFrom?.fileKeyRef)

/** The spec without what belongs to features that Kubernetes 1.34 leaves switched off. Most have none. */
export function withoutGatedFields(spec: PodSpec): PodSpec {
  const isPlain =
    spec.hostnameOverride === undefined &&
    !spec.volumes?.some(({ image, projected }) => image ?? projected) &&
    !CONTAINER_LISTS.some((list) => spec[list]?.some(mayBeGated))
  if (isPlain) return spec
  const copy = copyJson(spec)
  dropGatedFields(copy)
  return copy
}

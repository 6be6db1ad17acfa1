import { defaultPullPolicy } from './pull-policy.js'
import {
  CONTAINER_LISTS,
  type Container,
  type FieldSource,
  type Handler,
  PROBES,
  type PodSpec,
  type Struct,
  type Volume,
} from './shapes.js'
import type { Fields } from '../../../../../core/objects/json/fields.js'
import { STORAGE_DEFAULTS } from '../../storage/volume.js'

const FILE_MODE = { defaultMode: 0o644 }

/** By volume source, the values of absent fields. */
const SOURCE_DEFAULTS = new Map<string, Fields>([
  ...Object.entries(STORAGE_DEFAULTS),
  ...['secret', 'configMap', 'downwardAPI', 'projected'].map((source) => [source, FILE_MODE] as const),
])

function defaultFieldSource(source: FieldSource | undefined): void {
  if (source?.fieldRef) source.fieldRef.apiVersion ||= 'v1'
}

function defaultVolume(volume: Volume): void {
  const sources = Object.keys(volume).filter((key) => key !== 'name')
  if (sources.length === 0) volume.emptyDir = {}
  for (const key of sources) {
    const defaults = SOURCE_DEFAULTS.get(key)
    for (const field in defaults) (volume[key] as Struct)[field] ??= defaults[field]
  }
  volume.downwardAPI?.items?.forEach(defaultFieldSource)
  for (const { downwardAPI, serviceAccountToken } of volume.projected?.sources ?? []) {
    downwardAPI?.items?.forEach(defaultFieldSource)
    if (serviceAccountToken) serviceAccountToken.expirationSeconds ??= 3600
  }
  const claim = volume.ephemeral?.volumeClaimTemplate?.spec
  if (claim) claim.volumeMode ??= 'Filesystem'
}

function defaultHandler(handler: Handler | undefined): void {
  if (handler?.grpc) handler.grpc.service ??= ''
  if (!handler?.httpGet) return
  handler.httpGet.path ||= '/'
  handler.httpGet.scheme ||= 'HTTP'
}

function defaultContainer(container: Container): void {
  container.terminationMessagePath ||= '/dev/termination-log'
  container.terminationMessagePolicy ||= 'File'
  container.imagePullPolicy ||= defaultPullPolicy(container.image ?? '')
  for (const port of container.ports ?? []) port.protocol ||= 'TCP'
  for (const { valueFrom } of container.env ?? []) defaultFieldSource(valueFrom)
  for (const key of PROBES) {
    const probe = container[key]
    if (!probe) continue
    probe.timeoutSeconds ||= 1
    probe.periodSeconds ||= 10
    probe.successThreshold ||= 1
    probe.failureThreshold ||= 3
    defaultHandler(probe)
  }
  defaultHandler(container.lifecycle?.postStart)
  defaultHandler(container.lifecycle?.preStop)
}

/** The defaults that a pod and a pod template share, filled in place. */
export function defaultPodSpec(spec: PodSpec): void {
  spec.restartPolicy ||= 'Always'
  spec.terminationGracePeriodSeconds ??= 30
  spec.dnsPolicy ||= 'ClusterFirst'
  const account = spec.serviceAccountName || spec.serviceAccount
  if (account) spec.serviceAccount = spec.serviceAccountName = account
  spec.securityContext ??= {}
  spec.schedulerName ||= 'default-scheduler'
  spec.volumes?.forEach(defaultVolume)
  for (const list of CONTAINER_LISTS) spec[list]?.forEach(defaultContainer)
}

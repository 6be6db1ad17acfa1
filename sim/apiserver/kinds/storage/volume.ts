import { type Fields, isFields, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import type { Labels } from '../../../../core/objects/object.js'
import { NO_ERRORS, forbidden, invalid, notSupported, required } from '../../contract/field-error.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { type Errors, oneOf, unchanged } from '../generic/checks.js'
import { protect } from './claim-admission.js'
import { validateAccessModes, validateClassName, validatePositive, validateVolumeMode } from './claim-spec.js'
import { HOST_PATH_TYPES } from '../pod/validation/volumes.js'

interface VolumeSpec {
  capacity?: Labels
  accessModes?: readonly string[]
  persistentVolumeReclaimPolicy?: string
  storageClassName?: string
  volumeMode?: string
  nodeAffinity?: { required?: { nodeSelectorTerms: readonly unknown[] | null } }
  volumeAttributesClassName?: string
  [source: string]: unknown
}

interface VolumeStatus {
  phase?: string
  lastPhaseTransitionTime?: string
}

/** Every kind of source, with the fields that it cannot do without. */
const SOURCES: Readonly<Record<string, readonly string[]>> = {
  hostPath: ['path'],
  gcePersistentDisk: ['pdName'],
  awsElasticBlockStore: ['volumeID'],
  glusterfs: ['endpoints', 'path'],
  flocker: [],
  nfs: ['server', 'path'],
  rbd: ['monitors', 'image'],
  quobyte: ['registry', 'volume'],
  cephfs: ['monitors'],
  iscsi: ['targetPortal', 'iqn'],
  cinder: ['volumeID'],
  fc: [],
  flexVolume: ['driver'],
  azureFile: ['secretName', 'shareName'],
  vsphereVolume: ['volumePath'],
  photonPersistentDisk: ['pdID'],
  portworxVolume: ['volumeID'],
  azureDisk: ['diskName', 'diskURI'],
  scaleIO: ['gateway', 'system', 'volumeName'],
  local: ['path'],
  storageos: ['volumeName'],
  csi: ['driver', 'volumeHandle'],
}
const SOURCE_DEFAULTS: Readonly<Record<string, Fields>> = {
  hostPath: { type: '' },
  rbd: { pool: 'rbd', user: 'admin', keyring: '/etc/ceph/keyring' },
  iscsi: { iscsiInterface: 'default' },
  azureDisk: { cachingMode: 'ReadWrite', fsType: 'ext4', readOnly: false, kind: 'Shared' },
  scaleIO: { storageMode: 'ThinProvisioned', fsType: 'xfs' },
}

function validatePath(source: string, path: unknown): Errors {
  if (typeof path !== 'string' || path === '') return NO_ERRORS
  const field = `spec.${source}.path`
  if (source === 'nfs' && !path.startsWith('/')) return [invalid(field, path, 'must be an absolute path')]
  const climbs = (source === 'hostPath' || source === 'local') && path.split('/').includes('..')
  return climbs ? [invalid(field, path, "must not contain '..'")] : NO_ERRORS
}

function validateSource(spec: VolumeSpec): Errors {
  const [source, ...others] = Object.keys(SOURCES).filter((name) => spec[name])
  if (!source) return [required('spec', 'must specify a volume type')]
  return validatePath(source, valueAt(spec, source, 'path')).concat(
    (SOURCES[source] ?? [])
      .filter((key) => !valueAt(spec, source, key))
      .map((key) => required(`spec.${source}.${key}`)),
    oneOf('spec.hostPath.type', valueAt(spec, 'hostPath', 'type') as string | undefined, HOST_PATH_TYPES),
    others.map((name) => forbidden(`spec.${name}`, 'may not specify more than 1 volume type')),
  )
}

function validateCapacity(capacity: Labels = {}): Errors {
  const names = Object.keys(capacity)
  return NO_ERRORS.concat(
    names.length === 0 ? required('spec.capacity') : NO_ERRORS,
    jsonEqual(names, ['storage']) ? NO_ERRORS : notSupported('spec.capacity', capacity, ['storage']),
    Object.entries(capacity).flatMap(([name, quantity]) =>
      validatePositive(`spec.capacity[${name}]`, quantity),
    ),
  )
}

function validateAffinity({ nodeAffinity, local }: VolumeSpec): Errors {
  if (!nodeAffinity)
    return local ? [required('spec.nodeAffinity', 'Local volume requires node affinity')] : NO_ERRORS
  if (!nodeAffinity.required)
    return [required('spec.nodeAffinity.required', 'must specify required node constraints')]
  return nodeAffinity.required.nodeSelectorTerms?.length
    ? NO_ERRORS
    : [required('spec.nodeAffinity.required.nodeSelectorTerms', 'must have at least one node selector term')]
}

function validateChange(spec: VolumeSpec, old: VolumeSpec): Errors {
  // A volume may gain the secret for expansion that it lacked.
  const mayGainSecret = isFields(spec.csi) && !valueAt(old, 'csi', 'controllerExpandSecretRef')
  const comparable: Fields = mayGainSecret
    ? { ...spec, csi: { ...(spec.csi as Fields), controllerExpandSecretRef: undefined } }
    : spec
  return NO_ERRORS.concat(
    Object.keys(SOURCES).every((name) => jsonEqual(comparable[name], old[name]))
      ? NO_ERRORS
      : forbidden('spec.persistentvolumesource', 'spec.persistentvolumesource is immutable after creation'),
    unchanged('volumeMode', spec.volumeMode, old.volumeMode),
    old.nodeAffinity ? unchanged('nodeAffinity', spec.nodeAffinity, old.nodeAffinity) : NO_ERRORS,
    old.volumeAttributesClassName && spec.volumeAttributesClassName === undefined
      ? forbidden('spec.volumeAttributesClassName', 'update from non-nil value to nil is forbidden')
      : NO_ERRORS,
  )
}

/** A time that the client chose stands. Otherwise it is that of the last change of phase. */
function transitionTime(status: VolumeStatus, old: VolumeStatus, now: string): string | undefined {
  const time = status.lastPhaseTransitionTime ?? old.lastPhaseTransitionTime
  return status.phase !== old.phase && time === old.lastPhaseTransitionTime ? now : time
}

export const volumeRules: KindRules = {
  defaults(draft) {
    const spec = draft.spec as VolumeSpec
    spec.persistentVolumeReclaimPolicy ??= 'Retain'
    spec.volumeMode ??= 'Filesystem'
    for (const [name, defaults] of Object.entries(SOURCE_DEFAULTS)) {
      if (isFields(spec[name])) spec[name] = { ...defaults, ...spec[name] }
    }
    ;(draft.status as VolumeStatus).phase ??= 'Pending'
  },
  admit(draft, { old }) {
    if (!old) protect(draft, 'kubernetes.io/pv-protection')
  },
  prepare(draft, { old, subresource, context }) {
    if (old && !subresource) return
    const now = `${new Date(context.now()).toISOString().slice(0, 19)}Z`
    const status = old ? (draft.status as VolumeStatus) : { phase: 'Pending' }
    draft.status = { ...status, lastPhaseTransitionTime: transitionTime(status, old?.status ?? {}, now) }
  },
  validate(volume, { old, subresource }) {
    if (subresource) return NO_ERRORS
    const spec = volume.spec as VolumeSpec
    return NO_ERRORS.concat(
      spec.accessModes
        ? validateAccessModes('spec.accessModes', spec.accessModes)
        : required('spec.accessModes'),
      validateCapacity(spec.capacity),
      oneOf('spec.persistentVolumeReclaimPolicy', spec.persistentVolumeReclaimPolicy, [
        'Delete',
        'Recycle',
        'Retain',
      ]),
      validateAffinity(spec),
      validateSource(spec),
      validateClassName('spec.storageClassName', spec.storageClassName),
      validateVolumeMode('spec.volumeMode', spec.volumeMode),
      validateClassName('spec.volumeAttributesClassName', spec.volumeAttributesClassName),
      old ? validateChange(spec, old.spec as VolumeSpec) : NO_ERRORS,
    )
  },
}

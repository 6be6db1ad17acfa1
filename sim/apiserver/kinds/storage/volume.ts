import { type Fields, isFields, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import type { Labels } from '../../../../core/objects/object.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { protect } from './claim-admission.js'
import { sizeObjections, checkAccessModes, checkClassName, VOLUME_MODES } from './claim-spec.js'
import { type Findings, checkedBy } from '../generic/findings.js'
import { formatTime } from '../../../../core/objects/text/time.js'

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
/** The values of absent fields, for the sources that a pod may also name itself. */
export const STORAGE_DEFAULTS: Readonly<Record<string, Fields>> = {
  hostPath: { type: '' },
  rbd: { pool: 'rbd', user: 'admin', keyring: '/etc/ceph/keyring' },
  iscsi: { iscsiInterface: 'default' },
  azureDisk: { cachingMode: 'ReadWrite', fsType: 'ext4', readOnly: false, kind: 'Shared' },
  scaleIO: { storageMode: 'ThinProvisioned', fsType: 'xfs' },
}
export const HOST_PATH_TYPES: readonly string[] = [
  '',
  'BlockDevice',
  'CharDevice',
  'Directory',
  'DirectoryOrCreate',
  'File',
  'FileOrCreate',
  'Socket',
]
const RECLAIM_POLICIES = ['Delete', 'Recycle', 'Retain']

function checkSource(found: Findings, spec: VolumeSpec): void {
  const [source, ...others] = Object.keys(SOURCES).filter((name) => spec[name])
  if (!source) return found.required('spec', 'must specify a volume type')
  const path = String(valueAt(spec, source, 'path') ?? '')
  if (source === 'hostPath' || source === 'local') found.noBacksteps(`spec.${source}.path`, path)
  if (source === 'nfs' && path && !path.startsWith('/'))
    found.invalid('spec.nfs.path', path, 'must be an absolute path')
  for (const key of SOURCES[source] ?? [])
    if (!valueAt(spec, source, key)) found.required(`spec.${source}.${key}`)
  found.oneOf('spec.hostPath.type', valueAt(spec, 'hostPath', 'type') as string | undefined, HOST_PATH_TYPES)
  for (const name of others) found.forbidden(`spec.${name}`, 'may not specify more than 1 volume type')
}

function checkCapacity(found: Findings, capacity: Labels = {}): void {
  const names = Object.keys(capacity)
  if (names.length === 0) found.required('spec.capacity')
  if (!jsonEqual(names, ['storage'])) found.notSupported('spec.capacity', capacity, ['storage'])
  for (const name of names) found.format(`spec.capacity[${name}]`, capacity[name], sizeObjections)
}

function checkAffinity(found: Findings, { nodeAffinity, local }: VolumeSpec): void {
  const path = 'spec.nodeAffinity'
  if (local && !nodeAffinity) found.required(path, 'Local volume requires node affinity')
  if (!nodeAffinity) return
  if (!nodeAffinity.required) found.required(`${path}.required`, 'must specify required node constraints')
  else if (!nodeAffinity.required.nodeSelectorTerms?.length)
    found.required(`${path}.required.nodeSelectorTerms`, 'must have at least one node selector term')
}

function checkChange(found: Findings, spec: VolumeSpec, old: VolumeSpec): void {
  // A volume may gain the secret for expansion that it lacked.
  const mayGainSecret = isFields(spec.csi) && !valueAt(old, 'csi', 'controllerExpandSecretRef')
  const comparable: Fields = mayGainSecret
    ? { ...spec, csi: { ...(spec.csi as Fields), controllerExpandSecretRef: undefined } }
    : spec
  if (Object.keys(SOURCES).some((name) => !jsonEqual(comparable[name], old[name])))
    found.forbidden('spec.persistentvolumesource', 'spec.persistentvolumesource is immutable after creation')
  found.unchanged('volumeMode', spec.volumeMode, old.volumeMode)
  if (old.nodeAffinity) found.unchanged('nodeAffinity', spec.nodeAffinity, old.nodeAffinity)
  if (old.volumeAttributesClassName && spec.volumeAttributesClassName === undefined)
    found.forbidden('spec.volumeAttributesClassName', 'update from non-nil value to nil is forbidden')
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
    for (const [name, defaults] of Object.entries(STORAGE_DEFAULTS)) {
      if (isFields(spec[name])) spec[name] = { ...defaults, ...spec[name] }
    }
    ;(draft.status as VolumeStatus).phase ??= 'Pending'
  },
  admit(draft, { old, context }) {
    if (!old && context.runs('StorageObjectInUseProtection')) protect(draft, 'kubernetes.io/pv-protection')
  },
  prepare(draft, { old, subresource, context }) {
    if (old && !subresource) return
    const now = formatTime(context.now())
    const status = old ? (draft.status as VolumeStatus) : { phase: 'Pending' }
    draft.status = { ...status, lastPhaseTransitionTime: transitionTime(status, old?.status ?? {}, now) }
  },
  validate: checkedBy((found, volume, { old, subresource }) => {
    if (subresource) return
    const spec = volume.spec as VolumeSpec
    if (spec.accessModes) checkAccessModes(found, 'spec.accessModes', spec.accessModes)
    else found.required('spec.accessModes')
    checkCapacity(found, spec.capacity)
    found.oneOf('spec.persistentVolumeReclaimPolicy', spec.persistentVolumeReclaimPolicy, RECLAIM_POLICIES)
    checkAffinity(found, spec)
    checkSource(found, spec)
    checkClassName(found, 'spec.storageClassName', spec.storageClassName)
    found.oneOf('spec.volumeMode', spec.volumeMode, VOLUME_MODES)
    checkClassName(found, 'spec.volumeAttributesClassName', spec.volumeAttributesClassName)
    if (old) checkChange(found, spec, old.spec as VolumeSpec)
  }),
}

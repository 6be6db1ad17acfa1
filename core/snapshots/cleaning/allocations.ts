import { type Fields, isFields, own, valueAt } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { omit, omitFromMap, replaceOrOmit } from '../../objects/json/omit.js'

const CLAIM_INSTANCE = ['uid', 'resourceVersion']

const JOB_LABELS = [
  'controller-uid',
  'job-name',
  'batch.kubernetes.io/controller-uid',
  'batch.kubernetes.io/job-name',
]

const BIND_COMPLETED = 'pv.kubernetes.io/bind-completed'
const BOUND_BY_CONTROLLER = 'pv.kubernetes.io/bound-by-controller'
const BINDING_ANNOTATIONS = [
  BIND_COMPLETED,
  BOUND_BY_CONTROLLER,
  'volume.beta.kubernetes.io/storage-provisioner',
  'volume.kubernetes.io/storage-provisioner',
  'volume.kubernetes.io/selected-node',
]

/** The object without the values that its cluster chose for it, which another would refuse or misread. */
export function withoutAllocations(object: KubeObject): Fields {
  const { apiVersion, kind, spec } = object
  if (apiVersion === 'v1' && kind === 'ServiceAccount') return withoutTokens(object)
  if (!isFields(spec)) return object
  if (apiVersion === 'batch/v1' && kind === 'Job') return withoutSelector(object, spec)
  if (apiVersion !== 'v1') return object
  if (kind === 'Service') return withoutAddresses(object, spec)
  if (kind === 'PersistentVolumeClaim') return unbound(object, claimSpec(object, spec))
  return kind === 'PersistentVolume' ? unbound(object, volumeSpec(object, spec)) : object
}

const withParts = (object: KubeObject, spec: Fields, metadata: unknown = object.metadata): Fields =>
  spec === object.spec && metadata === object.metadata ? object : { ...object, metadata, spec }

const metadataOf = (object: KubeObject): Fields => object.metadata as unknown as Fields

/** What each manager owns under a path of `managedFields`. A value that the server chose has no owner. */
const ownedUnder = ({ metadata }: KubeObject, ...path: readonly string[]): Fields[] =>
  [metadata.managedFields]
    .flat()
    .map((entry) => valueAt(entry, 'fieldsV1', ...path))
    .filter(isFields)

function withoutAddresses(service: KubeObject, spec: Fields): Fields {
  const allocated: string[] = []
  if (spec.clusterIP !== 'None') allocated.push('clusterIP')
  if (!Array.isArray(spec.clusterIPs) || spec.clusterIPs[0] !== 'None') allocated.push('clusterIPs')
  // Without `managedFields` nothing tells a chosen port from an allocated one.
  if (!service.metadata.managedFields?.length) return withParts(service, omit(spec, allocated))

  if (ownedUnder(service, 'f:spec', 'f:healthCheckNodePort').length === 0)
    allocated.push('healthCheckNodePort')
  const rest = omit(spec, allocated)
  if (!Array.isArray(spec.ports)) return withParts(service, rest)
  const ports = spec.ports.map((port: unknown) => {
    if (!isFields(port)) return port
    const key = `k:${JSON.stringify({ port: port.port, protocol: port.protocol ?? 'TCP' })}`
    return ownedUnder(service, 'f:spec', 'f:ports', key, 'f:nodePort').length > 0
      ? port
      : omit(port, ['nodePort'])
  })
  return withParts(service, { ...rest, ports })
}

function withoutSelector(job: KubeObject, spec: Fields): Fields {
  if (spec.manualSelector === true) return job
  let rest = omit(spec, ['selector'])
  const { template } = spec
  if (isFields(template) && isFields(template.metadata)) {
    const cleaned = replaceOrOmit(template, 'metadata', omitFromMap(template.metadata, 'labels', JOB_LABELS))
    if (cleaned !== template) rest = { ...rest, template: cleaned }
  }
  // A Job without labels of its own is given those of its template.
  return withParts(job, rest, omitFromMap(metadataOf(job), 'labels', JOB_LABELS))
}

const isAnnotated = (object: KubeObject, key: string): boolean =>
  own(object.metadata.annotations, key) !== undefined

const unbound = (object: KubeObject, spec: Fields): Fields =>
  withParts(object, spec, omitFromMap(metadataOf(object), 'annotations', BINDING_ANNOTATIONS))

/** A volume that the user named stays: without it, the copy would bind to any other. */
function claimSpec(claim: KubeObject, spec: Fields): Fields {
  const allocated =
    isAnnotated(claim, BOUND_BY_CONTROLLER) ||
    (isAnnotated(claim, BIND_COMPLETED) && ownedUnder(claim, 'f:spec', 'f:volumeName').length === 0)
  return allocated ? omit(spec, ['volumeName']) : spec
}

/** The other end of a binding. With the uid of the hub's claim, the copy would count as released. */
function volumeSpec(volume: KubeObject, spec: Fields): Fields {
  if (isAnnotated(volume, BOUND_BY_CONTROLLER)) return omit(spec, ['claimRef'])
  return isFields(spec.claimRef) ? replaceOrOmit(spec, 'claimRef', omit(spec.claimRef, CLAIM_INSTANCE)) : spec
}

function withoutTokens(account: KubeObject): Fields {
  const { secrets, metadata } = account
  if (!Array.isArray(secrets)) return account
  // A generated name is a prefix, cut to 58 characters, and five random ones.
  const prefix = `${metadata.name}-token-`.slice(0, 58)
  const chosen = secrets.filter((secret) => {
    const name = valueAt(secret, 'name')
    return !(
      typeof name === 'string' &&
      name.startsWith(prefix) &&
      /^[a-z0-9]{5}$/.test(name.slice(prefix.length))
    )
  })
  return replaceOrOmit(account, 'secrets', chosen.length === secrets.length ? secrets : chosen)
}

import { valueNotFound } from '../../../contract/field-error.js'
import { dnsSubdomainObjections } from '../../../validation/names.js'
import type { Container, Files, Projection, Struct, Volume } from '../spec/shapes.js'
import { FILE_FIELDS, checkFieldSource } from './env.js'
import type { Findings } from '../../generic/findings.js'
import { type ClaimSpec, ACCESS_MODES, VOLUME_MODES } from '../../storage/claim-spec.js'
import { HOST_PATH_TYPES } from '../../storage/volume.js'

/** Each source with its required fields, in the order that decides which of two sources is the extra one. */
const SOURCES: readonly (readonly [string, readonly string[]])[] = Object.entries({
  emptyDir: [],
  hostPath: ['path'],
  gitRepo: ['repository'],
  gcePersistentDisk: [],
  awsElasticBlockStore: ['volumeID'],
  secret: ['secretName'],
  nfs: ['server', 'path'],
  iscsi: ['targetPortal', 'iqn'],
  glusterfs: ['endpoints', 'path'],
  flocker: [],
  persistentVolumeClaim: ['claimName'],
  rbd: ['monitors', 'image'],
  cinder: ['volumeID'],
  cephfs: ['monitors'],
  quobyte: ['volume'],
  downwardAPI: [],
  fc: [],
  flexVolume: ['driver'],
  configMap: ['name'],
  azureFile: ['secretName', 'shareName'],
  vsphereVolume: ['volumePath'],
  photonPersistentDisk: ['pdID'],
  portworxVolume: ['volumeID'],
  azureDisk: ['diskName', 'diskURI'],
  storageos: ['volumeName'],
  projected: [],
  scaleIO: ['gateway', 'system', 'volumeName'],
  csi: ['driver'],
  ephemeral: ['volumeClaimTemplate'],
})
const MODE_RULE = 'must be a number between 0 and 0777 (octal), both inclusive'

function checkFilePath(found: Findings, field: string, path: string): void {
  if (!path) found.required(field)
  found.relativePath(field, path)
  if (path.startsWith('..') && !path.startsWith('../')) found.invalid(field, path, "must not start with '..'")
}

function checkFiles(found: Findings, path: string, { defaultMode, items }: Files, isDownward: boolean): void {
  found.between(`${path}.defaultMode`, defaultMode, 0, 0o777, MODE_RULE)
  items?.forEach((item, index) => {
    const at = isDownward ? path : `${path}.items[${index}]`
    if (!isDownward && !item.key) found.required(`${at}.key`)
    checkFilePath(found, `${at}.path`, item.path)
    const { fieldRef, resourceFieldRef } = item
    checkFieldSource(found, at, fieldRef ? { fieldRef } : item, FILE_FIELDS)
    if (fieldRef && resourceFieldRef)
      found.invalid(at, 'resource', 'fieldRef and resourceFieldRef can not be specified simultaneously')
    if (isDownward && !fieldRef && !resourceFieldRef)
      found.required(at, 'one of fieldRef and resourceFieldRef is required')
    found.between(`${at}.mode`, item.mode, 0, 0o777, MODE_RULE)
  })
}

function checkProjections(found: Findings, path: string, sources: readonly Projection[]): void {
  const paths = new Set<string>()
  sources.forEach((source, index) => {
    const at = `${path}.sources[${index}]`
    for (const key of ['secret', 'configMap', 'downwardAPI'] as const) {
      const files = source[key]
      if (!files) continue
      if (key !== 'downwardAPI' && !files.name) found.required(`${at}.${key}.name`)
      checkFiles(found, `${at}.${key}`, files, key === 'downwardAPI')
      for (const item of files.items ?? []) {
        if (paths.has(item.path)) found.invalid(path, files.name ?? item.path, 'conflicting duplicate paths')
        if (item.path) paths.add(item.path)
      }
    }
    const token = source.serviceAccountToken
    if (token) {
      const field = `${at}.serviceAccountToken.expirationSeconds`
      const seconds = token.expirationSeconds
      found.atLeast(field, seconds, 600, 'may not specify a duration less than 10 minutes')
      found.between(field, seconds, -Infinity, 2 ** 32, 'may not specify a duration larger than 2^32 seconds')
      checkFilePath(found, `${path}.path`, token.path)
    }
    if (Object.keys(source).length > 1)
      found.forbidden(at, 'may not specify more than 1 volume type per source')
  })
}

function checkClaim(found: Findings, path: string, { accessModes, resources, volumeMode }: ClaimSpec): void {
  if (!accessModes) found.required(`${path}.accessModes`, 'at least 1 access mode is required')
  for (const mode of accessModes ?? []) found.oneOf(`${path}.accessModes`, mode, ACCESS_MODES)
  const size = resources?.requests?.storage
  if (size === undefined) found.required(`${path}.resources[storage]`)
  else if (/^[-0]/.test(size)) found.invalid(`${path}.resources[storage]`, size, 'must be greater than zero')
  found.oneOf(`${path}.volumeMode`, volumeMode, VOLUME_MODES)
}

function checkSource(found: Findings, path: string, volume: Volume, type: string): void {
  const { emptyDir, hostPath, nfs, projected, ephemeral } = volume
  if (type === 'secret' || type === 'configMap' || type === 'downwardAPI') {
    checkFiles(found, path, volume[type] ?? {}, type === 'downwardAPI')
  } else if (type === 'emptyDir' && emptyDir?.sizeLimit?.startsWith('-')) {
    found.forbidden(`${path}.sizeLimit`, 'SizeLimit field must be a valid resource quantity')
  } else if (type === 'hostPath' && hostPath?.path) {
    found.noBacksteps(`${path}.path`, hostPath.path)
    found.oneOf(`${path}.type`, hostPath.type, HOST_PATH_TYPES)
  } else if (type === 'nfs' && !nfs?.path.startsWith('/')) {
    found.invalid(`${path}.path`, nfs?.path, 'must be an absolute path')
  } else if (type === 'csi') {
    found.format(`${path}.driver`, volume.csi?.driver, (name) => dnsSubdomainObjections(name.toLowerCase()))
  } else if (type === 'projected') {
    checkFiles(found, path, projected ?? {}, false)
    checkProjections(found, path, projected?.sources ?? [])
  } else if (type === 'ephemeral' && ephemeral?.volumeClaimTemplate) {
    checkClaim(found, `${path}.volumeClaimTemplate.spec`, ephemeral.volumeClaimTemplate.spec)
  }
}

/** Returns the sound volumes by name: a mount of any other one is reported as not found. */
export function checkVolumes(
  found: Findings,
  path: string,
  volumes: readonly Volume[],
): ReadonlyMap<string, Volume> {
  const sound = new Map<string, Volume>()
  const names = new Set<string>()
  volumes.forEach((volume, index) => {
    const at = `${path}[${index}]`
    const errorCount = found.errors.length
    SOURCES.filter(([type]) => volume[type]).forEach(([type, needed], position) => {
      if (position > 0) return found.forbidden(`${at}.${type}`, 'may not specify more than 1 volume type')
      for (const key of needed) if (!(volume[type] as Struct)[key]) found.required(`${at}.${type}.${key}`)
      checkSource(found, `${at}.${type}`, volume, type)
    })
    found.requiredFormat(`${at}.name`, volume.name)
    found.unique(`${at}.name`, volume.name, names)
    if (found.errors.length === errorCount) sound.set(volume.name, volume)
    else if (!sound.has(volume.name)) names.delete(volume.name)
  })
  return sound
}

export function checkMounts(
  found: Findings,
  containerPath: string,
  container: Container,
  volumes: ReadonlyMap<string, Volume>,
): void {
  const path = `${containerPath}.volumeMounts`
  const mountPaths = new Set<string>()
  container.volumeMounts?.forEach((mount, index) => {
    const { name, mountPath, subPath, subPathExpr, mountPropagation, recursiveReadOnly } = mount
    const at = `${path}[${index}]`
    if (!name) found.required(`${at}.name`)
    if (!volumes.has(name)) found.add(valueNotFound(`${at}.name`, name))
    if (!mountPath) found.required(`${at}.mountPath`)
    if (mountPaths.has(mountPath)) found.invalid(`${at}.mountPath`, mountPath, 'must be unique')
    mountPaths.add(mountPath)
    if (subPath) found.relativePath(`${path}.subPath`, subPath)
    if (subPath && subPathExpr)
      found.invalid(`${at}.subPathExpr`, subPathExpr, 'subPathExpr and subPath are mutually exclusive')
    if (subPathExpr) found.relativePath(`${path}.subPathExpr`, subPathExpr)
    found.oneOf(`${path}.mountPropagation`, mountPropagation, ['Bidirectional', 'HostToContainer', 'None'])
    if (mountPropagation === 'Bidirectional' && !container.securityContext?.privileged)
      found.forbidden(
        `${path}.mountPropagation`,
        'Bidirectional mount propagation is available only to privileged containers',
      )
    found.oneOf(`${path}.recursiveReadOnly`, recursiveReadOnly, ['Disabled', 'Enabled', 'IfPossible'])
    if (!mount.readOnly && (recursiveReadOnly === 'Enabled' || recursiveReadOnly === 'IfPossible'))
      found.forbidden(`${path}.recursiveReadOnly`, 'may only be specified when readOnly is true')
  })
  container.volumeDevices?.forEach(({ name, devicePath }, index) => {
    const at = `${containerPath}.volumeDevices[${index}]`
    const volume = volumes.get(name)
    if (!name) found.required(`${at}.name`)
    if (!volume) found.add(valueNotFound(`${at}.name`, name))
    else if (!volume.persistentVolumeClaim && !volume.ephemeral)
      found.invalid(
        `${at}.name`,
        name,
        'can only use volume source type of PersistentVolumeClaim or Ephemeral for block mode',
      )
    if (!devicePath) found.required(`${at}.devicePath`)
  })
}

import {
  dataKeyObjections,
  dnsSubdomainName,
  dnsSubdomainObjections,
  qualifiedNameObjections,
} from '../../../validation/names.js'
import type { Container, EnvSource, FieldSource } from '../spec/shapes.js'
import type { Findings } from '../../generic/findings.js'

const IDENTITY = ['metadata.name', 'metadata.namespace', 'metadata.uid']
export const FILE_FIELDS: readonly string[] = ['metadata.annotations', 'metadata.labels', ...IDENTITY]
const ENV_FIELDS = [
  ...IDENTITY,
  ...['spec.nodeName', 'spec.serviceAccountName'],
  ...['status.hostIP', 'status.hostIPs', 'status.podIP', 'status.podIPs'],
]
const KNOWN_FIELDS = [
  ...FILE_FIELDS,
  ...ENV_FIELDS,
  'spec.restartPolicy',
  'spec.schedulerName',
  'status.phase',
]
const RESOURCES = ['limits', 'requests'].flatMap((side) =>
  ['cpu', 'ephemeral-storage', 'memory'].map((name) => `${side}.${name}`),
)
const BYTE_DIVISORS = '1 1k 1M 1G 1T 1P 1E 1Ki 1Mi 1Gi 1Ti 1Pi 1Ei'.split(' ')
const SOURCES = ['fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef'] as const
const ONLY_ONE = 'may not have more than one field specified at a time'

const envNameObjections = (name: string): readonly string[] =>
  /^[ -<>-~]+$/.test(name)
    ? []
    : ["a valid environment variable name must consist only of printable ASCII characters other than '='"]

function checkFieldRef(
  found: Findings,
  path: string,
  { apiVersion, fieldPath }: NonNullable<FieldSource['fieldRef']>,
  allowed: readonly string[],
): void {
  const field = `${path}.fieldPath`
  const refuse = (cause: string): void =>
    found.invalid(field, fieldPath, `error converting fieldPath: ${cause}`)
  if (!fieldPath) return found.required(field)
  if (apiVersion !== 'v1') return refuse(`unsupported pod version: ${apiVersion}`)
  const [, map, key = ''] = /^(.+?)\['(.*)'\]$/s.exec(fieldPath) ?? []
  if (map === 'metadata.labels') return found.format(path, key, qualifiedNameObjections)
  if (map === 'metadata.annotations')
    return found.format(path, key, (text) => qualifiedNameObjections(text.toLowerCase()))
  if (map) return refuse(`field label does not support subscript: ${fieldPath}`)
  const name = fieldPath === 'spec.host' ? 'spec.nodeName' : fieldPath
  if (KNOWN_FIELDS.includes(name)) found.oneOf(field, name, allowed)
  else refuse(`field label not supported: ${fieldPath}`)
}

function checkResourceRef(
  found: Findings,
  path: string,
  { resource, divisor, containerName }: NonNullable<FieldSource['resourceFieldRef']>,
  isFile: boolean,
): void {
  const isHugePages = /^(limits|requests)\.hugepages-/.test(resource)
  if (isFile && !containerName) found.required(`${path}.containerName`)
  else if (!resource) found.required(`${path}.resource`)
  else if (!isHugePages) found.oneOf(`${path}.resource`, resource, RESOURCES)
  if (divisor === '0' || !(isHugePages || RESOURCES.includes(resource))) return
  const isCpu = resource.endsWith('.cpu')
  if ((isCpu ? ['1m', '1'] : BYTE_DIVISORS).includes(divisor)) return
  const noun = isHugePages ? 'hugepages' : resource.endsWith('.memory') ? 'memory' : 'local ephemeral storage'
  const [values, name] = isCpu ? ['1m and 1', 'cpu'] : [BYTE_DIVISORS.join(', '), noun]
  found.invalid(
    `${path}.divisor`,
    resource,
    `only divisor's values ${values} are supported with the ${name} resource`,
  )
}

/** Checks a reference to the pod's own fields or resources, in a variable or, with `FILE_FIELDS`, in a file. */
export function checkFieldSource(
  found: Findings,
  path: string,
  { fieldRef, resourceFieldRef }: FieldSource,
  allowed: readonly string[],
): void {
  if (fieldRef) checkFieldRef(found, `${path}.fieldRef`, fieldRef, allowed)
  if (resourceFieldRef)
    checkResourceRef(found, `${path}.resourceFieldRef`, resourceFieldRef, allowed === FILE_FIELDS)
}

function checkSource(found: Findings, path: string, source: EnvSource, hasValue: boolean): void {
  checkFieldSource(found, path, source, ENV_FIELDS)
  for (const key of ['configMapKeyRef', 'secretKeyRef'] as const) {
    const ref = source[key]
    if (!ref) continue
    found.format(`${path}.${key}.name`, ref.name ?? '', dnsSubdomainObjections)
    found.requiredFormat(`${path}.${key}.key`, ref.key, dataKeyObjections)
  }
  const count = SOURCES.filter((key) => source[key]).length
  if (count === 0)
    found.invalid(
      path,
      '',
      'must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`',
    )
  else if (hasValue) found.invalid(path, '', 'may not be specified when `value` is not empty')
  else if (count > 1) found.invalid(path, '', ONLY_ONE)
}

export function checkEnv(found: Findings, path: string, { env, envFrom }: Container): void {
  env?.forEach(({ name, value, valueFrom }, index) => {
    found.requiredFormat(`${path}.env[${index}].name`, name, envNameObjections)
    if (valueFrom) checkSource(found, `${path}.env[${index}].valueFrom`, valueFrom, Boolean(value))
  })
  envFrom?.forEach((source, index) => {
    const at = `${path}.envFrom[${index}]`
    found.format(`${at}.prefix`, source.prefix, envNameObjections)
    const given = (['configMapRef', 'secretRef'] as const).filter((key) => source[key])
    for (const key of given)
      found.requiredFormat(`${at}.${key}.name`, source[key]?.name, (name) => dnsSubdomainName(name, true))
    if (given.length === 0)
      found.invalid(`${path}.envFrom`, '', 'must specify one of: `configMapRef` or `secretRef`')
    if (given.length > 1) found.invalid(`${path}.envFrom`, '', ONLY_ONE)
  })
}

import { jsonEqual } from '../../../../core/objects/json/fields.js'
import {
  type FieldError,
  NO_ERRORS,
  duplicate,
  invalid,
  notSupported,
  required,
} from '../../contract/field-error.js'
import { validateAddress } from './addresses.js'
import { type Family, parseIp } from '../../../../core/objects/text/ip.js'
import { type ServiceSpec, isExternalName } from './spec.js'

const FAMILIES = ['IPv4', 'IPv6']
const POLICIES = ['PreferDualStack', 'RequireDualStack', 'SingleStack']
const POLICY = 'spec.ipFamilyPolicy'
const LISTS = [
  ['clusterIPs', 'cluster IP', 'cluster IPs'],
  ['ipFamilies', 'IP family', 'IP families'],
] as const

function validatePrimary({ clusterIP, clusterIPs }: ServiceSpec): readonly FieldError[] {
  const field = 'spec.clusterIPs'
  if (!clusterIP)
    return clusterIPs
      ? [invalid(field, clusterIPs, 'must be empty when `clusterIP` is not specified')]
      : NO_ERRORS
  if (!clusterIPs) return [required(field)]
  return clusterIPs[0] === clusterIP
    ? NO_ERRORS
    : [invalid(field, clusterIPs, 'first value must match `clusterIP`')]
}

function validateClusterIPs({ clusterIPs = [], ipFamilies = [] }: ServiceSpec): readonly FieldError[] {
  const field = 'spec.clusterIPs'
  const errors = clusterIPs.flatMap((text, index) => {
    if (index > 0 || text !== 'None') return validateAddress(`${field}[${index}]`, text)
    return clusterIPs.length > 1
      ? invalid(field, clusterIPs, "'None' must be the first and only value")
      : NO_ERRORS
  })
  const areAddresses = errors.length === 0
  if (clusterIPs.length > 2) errors.push(invalid(field, clusterIPs, 'may only hold up to 2 values'))
  if (!areAddresses || clusterIPs[0] === 'None') return errors
  const families = clusterIPs.map((text) => parseIp(text)?.family)
  if (families.length > 1 && new Set(families).size === 1) {
    errors.push(invalid(field, clusterIPs, 'may specify no more than one IP for each IP family'))
  }
  families.forEach((family, index) => {
    const wanted = ipFamilies[index] ?? ''
    if (!FAMILIES.includes(wanted) || wanted === family) return
    const detail = `expected an ${wanted} value as indicated by \`ipFamilies[${index}]\``
    errors.push(invalid(`${field}[${index}]`, clusterIPs[index], detail))
  })
  return errors
}

/** Whether the cluster IPs, their families and the policy make sense together. */
export function validateFamilies(spec: ServiceSpec): readonly FieldError[] {
  if (isExternalName(spec)) return NO_ERRORS
  const { ipFamilies = [], ipFamilyPolicy: policy } = spec
  return validatePrimary(spec).concat(
    ipFamilies.flatMap((family, index) => [
      ...(FAMILIES.includes(family) ? [] : [notSupported(`spec.ipFamilies[${index}]`, family, FAMILIES)]),
      ...(ipFamilies.indexOf(family) < index ? [duplicate(`spec.ipFamilies[${index}]`, family)] : []),
    ]),
    policy === undefined || POLICIES.includes(policy) ? NO_ERRORS : notSupported(POLICY, policy, POLICIES),
    validateClusterIPs(spec),
  )
}

/** Only the policy can turn two families into one, and `SingleStack` allows no second. */
function fitToPolicy(spec: ServiceSpec, old: ServiceSpec | undefined): readonly FieldError[] {
  const policy = spec.ipFamilyPolicy
  return LISTS.flatMap(([field, one, many]) => {
    const values = spec[field] ?? []
    if (policy !== 'SingleStack') {
      const isReduced = values.length > 0 && values.length < (old?.[field]?.length ?? 0)
      return isReduced ? invalid(POLICY, policy, `must be 'SingleStack' to release the secondary ${one}`) : []
    }
    if (values.length > 1 && jsonEqual(values, old?.[field])) spec[field] = values.slice(0, 1)
    const detail = `must be 'RequireDualStack' or 'PreferDualStack' when multiple ${many} are specified`
    return spec[field]?.length === 2 ? invalid(POLICY, policy, detail) : []
  })
}

function inferFamilies(spec: ServiceSpec, served: Family): readonly FieldError[] {
  return (spec.clusterIPs ?? []).flatMap((text, index) => {
    const family = parseIp(text)?.family
    if (!family || spec.ipFamilies?.[index]) return []
    spec.ipFamilies = [...(spec.ipFamilies ?? []), family]
    const detail = `${family} is not configured on this cluster`
    return family === served ? [] : invalid(`spec.clusterIPs[${index}]`, spec.clusterIPs, detail)
  })
}

const staysPreferDualStack = (spec: ServiceSpec, old: ServiceSpec | undefined): boolean =>
  old?.ipFamilyPolicy === 'PreferDualStack' &&
  (['type', 'ipFamilyPolicy', 'clusterIPs', 'ipFamilies'] as const).every((key) =>
    jsonEqual(spec[key], old[key]),
  )

/** Decides the policy and the families, on a cluster that serves one family. */
export function chooseFamilies(
  spec: ServiceSpec,
  old: ServiceSpec | undefined,
  served: Family,
): readonly FieldError[] {
  if (isExternalName(spec) || staysPreferDualStack(spec, old)) return NO_ERRORS
  // Such a Service is nothing but DNS records, so it may have families that the cluster lacks.
  const isManual = spec.clusterIP === 'None' && !spec.selector
  const policy = (spec.ipFamilyPolicy ??=
    old?.ipFamilyPolicy ?? (isManual ? 'RequireDualStack' : 'SingleStack'))
  const malformed = validateFamilies(spec)
  const errors = malformed.length > 0 ? malformed : fitToPolicy(spec, old).concat(inferFamilies(spec, served))
  if (errors.length > 0) return errors
  const families = (spec.ipFamilies ??= [served])
  if (isManual) {
    if (policy !== 'SingleStack') spec.ipFamilies = [...new Set([...families, ...FAMILIES])]
    return NO_ERRORS
  }
  return NO_ERRORS.concat(
    policy === 'RequireDualStack'
      ? invalid(POLICY, policy, 'this cluster is not configured for dual-stack services')
      : NO_ERRORS,
    families.flatMap((family, index) =>
      family === served ? [] : invalid(`spec.ipFamilies[${index}]`, family, 'not configured on this cluster'),
    ),
  )
}

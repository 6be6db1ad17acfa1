import { jsonEqual } from '../../../../core/objects/json/fields.js'
import { addressObjections } from './addresses.js'
import { type Family, parseIp } from '../../../../core/objects/text/ip.js'
import { type ServiceSpec, isExternalName } from './spec.js'
import type { Findings } from '../generic/findings.js'

const FAMILIES = ['IPv4', 'IPv6']
const POLICIES = ['PreferDualStack', 'RequireDualStack', 'SingleStack']
const POLICY = 'spec.ipFamilyPolicy'
const IPS = 'spec.clusterIPs'
const LISTS = [
  ['clusterIPs', 'cluster IP', 'cluster IPs'],
  ['ipFamilies', 'IP family', 'IP families'],
] as const

function checkClusterIPs(found: Findings, { clusterIPs = [], ipFamilies = [] }: ServiceSpec): void {
  const errorCount = found.errors.length
  clusterIPs.forEach((text, index) => {
    if (index > 0 || text !== 'None') found.format(`${IPS}[${index}]`, text, addressObjections)
    else if (clusterIPs.length > 1) found.invalid(IPS, clusterIPs, "'None' must be the first and only value")
  })
  const areAddresses = found.errors.length === errorCount
  if (clusterIPs.length > 2) found.invalid(IPS, clusterIPs, 'may only hold up to 2 values')
  if (!areAddresses || clusterIPs[0] === 'None') return
  const families = clusterIPs.map((text) => parseIp(text)?.family)
  if (families.length > 1 && new Set(families).size === 1)
    found.invalid(IPS, clusterIPs, 'may specify no more than one IP for each IP family')
  families.forEach((family, index) => {
    const wanted = ipFamilies[index] ?? ''
    if (!FAMILIES.includes(wanted) || wanted === family) return
    const detail = `expected an ${wanted} value as indicated by \`ipFamilies[${index}]\``
    found.invalid(`${IPS}[${index}]`, clusterIPs[index], detail)
  })
}

/** Whether the cluster IPs, their families and the policy make sense together. */
export function checkFamilies(found: Findings, spec: ServiceSpec): void {
  const { clusterIP, clusterIPs } = spec
  if (!clusterIP) {
    if (clusterIPs) found.invalid(IPS, clusterIPs, 'must be empty when `clusterIP` is not specified')
  } else if (!clusterIPs) found.required(IPS)
  else if (clusterIPs[0] !== clusterIP) found.invalid(IPS, clusterIPs, 'first value must match `clusterIP`')
  const seen = new Set<string>()
  spec.ipFamilies?.forEach((family, index) => {
    found.oneOf(`spec.ipFamilies[${index}]`, family, FAMILIES)
    found.unique(`spec.ipFamilies[${index}]`, family, seen)
  })
  found.oneOf(POLICY, spec.ipFamilyPolicy, POLICIES)
  checkClusterIPs(found, spec)
}

/** Only the policy can turn two families into one, and `SingleStack` allows no second. */
function fitToPolicy(found: Findings, spec: ServiceSpec, old: ServiceSpec | undefined): void {
  const policy = spec.ipFamilyPolicy
  for (const [field, one, many] of LISTS) {
    const values = spec[field] ?? []
    if (policy === 'SingleStack') {
      if (values.length > 1 && jsonEqual(values, old?.[field])) spec[field] = values.slice(0, 1)
      const detail = `must be 'RequireDualStack' or 'PreferDualStack' when multiple ${many} are specified`
      if (spec[field]?.length === 2) found.invalid(POLICY, policy, detail)
    } else if (values.length > 0 && values.length < (old?.[field]?.length ?? 0))
      found.invalid(POLICY, policy, `must be 'SingleStack' to release the secondary ${one}`)
  }
}

function inferFamilies(found: Findings, spec: ServiceSpec, served: Family): void {
  spec.clusterIPs?.forEach((text, index) => {
    const family = parseIp(text)?.family
    if (!family || spec.ipFamilies?.[index]) return
    spec.ipFamilies = [...(spec.ipFamilies ?? []), family]
    if (family !== served)
      found.invalid(`${IPS}[${index}]`, spec.clusterIPs, `${family} is not configured on this cluster`)
  })
}

const staysPreferDualStack = (spec: ServiceSpec, old: ServiceSpec | undefined): boolean =>
  old?.ipFamilyPolicy === 'PreferDualStack' &&
  (['type', 'ipFamilyPolicy', 'clusterIPs', 'ipFamilies'] as const).every((key) =>
    jsonEqual(spec[key], old[key]),
  )

/** Decides the policy and the families, on a cluster that serves one family. */
export function chooseFamilies(
  found: Findings,
  spec: ServiceSpec,
  old: ServiceSpec | undefined,
  served: Family,
): void {
  if (isExternalName(spec) || staysPreferDualStack(spec, old)) return
  // Such a Service is nothing but DNS records, so it may have families that the cluster lacks.
  const isManual = spec.clusterIP === 'None' && !spec.selector
  const policy = (spec.ipFamilyPolicy ??=
    old?.ipFamilyPolicy ?? (isManual ? 'RequireDualStack' : 'SingleStack'))
  checkFamilies(found, spec)
  if (found.errors.length > 0) return
  fitToPolicy(found, spec, old)
  inferFamilies(found, spec, served)
  if (found.errors.length > 0) return
  const families = (spec.ipFamilies ??= [served])
  if (isManual) {
    if (policy !== 'SingleStack') spec.ipFamilies = [...new Set([...families, ...FAMILIES])]
    return
  }
  if (policy === 'RequireDualStack')
    found.invalid(POLICY, policy, 'this cluster is not configured for dual-stack services')
  for (const [index, family] of families.entries())
    if (family !== served)
      found.invalid(`spec.ipFamilies[${index}]`, family, 'not configured on this cluster')
}

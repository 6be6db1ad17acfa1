import { own } from '../../../../core/objects/json/fields.js'
import type { KubeObject, Labels } from '../../../../core/objects/object.js'
import { validateLabels } from '../../validation/metadata.js'
import { dnsSubdomainObjections } from '../../validation/names.js'
import { checkFamilies } from './families.js'
import {
  type ServiceSpec,
  hasHealthCheck,
  isExternalName,
  isHeadless,
  isLoadBalancer,
  mayHaveNodePorts,
  specOf,
  type ServiceStatus,
} from './spec.js'
import { checkClass, checkServiceStatus, externalIPObjections, checkExposure } from './validate-exposure.js'
import { checkEntries, checkNumbers } from './validate-ports.js'
import type { Findings } from '../generic/findings.js'
import type { JudgedWrite } from '../../contract/kind-rules.js'

export const HINTS_ANNOTATION = 'service.kubernetes.io/topology-aware-hints'
export const MODE_ANNOTATION = 'service.kubernetes.io/topology-mode'
const MAX_AFFINITY_SECONDS = 86_400
const ONCE = 'may not change once set'
const DISTRIBUTIONS = ['PreferClose', 'PreferSameZone', 'PreferSameNode']

function checkTopology(found: Findings, annotations: Labels | undefined): void {
  const [mode, hints] = [own(annotations, MODE_ANNOTATION), own(annotations, HINTS_ANNOTATION)]
  if (mode === undefined || hints === undefined || mode === hints) return
  const detail = `must match annotations[${HINTS_ANNOTATION}] when both are specified`
  found.invalid(`metadata.annotations[${MODE_ANNOTATION}]`, mode, detail)
}

function checkType(found: Findings, spec: ServiceSpec): void {
  if (isExternalName(spec)) {
    for (const field of ['clusterIPs', 'ipFamilies', 'ipFamilyPolicy'] as const)
      if (spec[field] !== undefined)
        found.forbidden(`spec.${field}`, 'may not be set for ExternalName services')
    found.requiredFormat('spec.externalName', spec.externalName?.replace(/\.$/, ''), dnsSubdomainObjections)
  } else if (!spec.ports && !isHeadless(spec)) found.required('spec.ports')
  if (isHeadless(spec) && mayHaveNodePorts(spec))
    found.invalid('spec.clusterIPs[0]', 'None', `may not be set to 'None' for ${spec.type} services`)
}

function checkAffinity(found: Findings, { sessionAffinity, sessionAffinityConfig }: ServiceSpec): void {
  if (sessionAffinity !== 'ClientIP')
    return found.oneOf('spec.sessionAffinity', sessionAffinity, ['ClientIP', 'None'])
  const seconds = sessionAffinityConfig?.clientIP?.timeoutSeconds ?? 0
  const detail = `must be greater than 0 and less than ${MAX_AFFINITY_SECONDS}`
  found.between(
    'spec.sessionAffinityConfig.clientIP.timeoutSeconds',
    seconds,
    1,
    MAX_AFFINITY_SECONDS,
    detail,
  )
}

/** A second entry may come and go, but no entry may become another. */
function checkKept(
  found: Findings,
  field: 'clusterIPs' | 'ipFamilies',
  spec: ServiceSpec,
  old: ServiceSpec,
): void {
  const [values = [], earlier = []] = [spec[field], old[field]]
  const compared = values.length === earlier.length ? values : values.slice(0, Math.min(1, earlier.length))
  for (const [index, value] of compared.entries())
    if (value !== earlier[index]) found.invalid(`spec.${field}[${index}]`, values, ONCE)
}

function checkChange(found: Findings, spec: ServiceSpec, old: ServiceSpec): void {
  if (isExternalName(spec) || isExternalName(old)) return checkClass(found, spec)
  checkKept(found, 'clusterIPs', spec, old)
  if (!isHeadless(spec)) checkKept(found, 'ipFamilies', spec, old)
  if (isLoadBalancer(spec) && isLoadBalancer(old) && spec.loadBalancerClass !== old.loadBalancerClass)
    found.invalid('spec.loadBalancerClass', spec.loadBalancerClass, ONCE)
  checkClass(found, spec)
  if (hasHealthCheck(spec) && hasHealthCheck(old) && spec.healthCheckNodePort !== old.healthCheckNodePort)
    found.forbidden('spec.healthCheckNodePort', 'field is immutable')
}

export function checkService(found: Findings, service: KubeObject, { old, subresource }: JudgedWrite): void {
  const spec = specOf(service)
  if (subresource) return checkServiceStatus(found, service.status as ServiceStatus, spec)
  const { annotations } = service.metadata
  if (old) checkChange(found, spec, specOf(old))
  checkTopology(found, annotations)
  checkType(found, spec)
  checkEntries(found, spec)
  found.add(validateLabels(spec.selector, 'spec.selector'))
  checkAffinity(found, spec)
  if (!isExternalName(spec)) checkFamilies(found, spec)
  found.formatEach('spec.externalIPs', spec.externalIPs, externalIPObjections)
  found.oneOf('spec.type', spec.type, ['ClusterIP', 'ExternalName', 'LoadBalancer', 'NodePort'])
  checkNumbers(found, spec)
  checkExposure(found, spec, annotations)
  found.oneOf('spec.internalTrafficPolicy', spec.internalTrafficPolicy, ['Cluster', 'Local'])
  found.oneOf('spec.trafficDistribution', spec.trafficDistribution, DISTRIBUTIONS)
}

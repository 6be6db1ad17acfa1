import { own } from '../../../../core/objects/json/fields.js'
import type { KubeObject, Labels } from '../../../../core/objects/object.js'
import { type FieldError, NO_ERRORS, forbidden, invalid, required } from '../../contract/field-error.js'
import { objectionsAt, validateLabels } from '../../validation/metadata.js'
import { dnsSubdomainObjections } from '../../validation/names.js'
import { validateFamilies } from './families.js'
import {
  type ServiceSpec,
  hasHealthCheck,
  isExternalName,
  isHeadless,
  isLoadBalancer,
  mayHaveNodePorts,
  specOf,
} from './spec.js'
import { validateClass, validateExposure, validateExternalIPs } from './validate-exposure.js'
import { oneOf } from '../generic/checks.js'
import { validateEntries, validateNumbers } from './validate-ports.js'

export const HINTS_ANNOTATION = 'service.kubernetes.io/topology-aware-hints'
export const MODE_ANNOTATION = 'service.kubernetes.io/topology-mode'
const MAX_AFFINITY_SECONDS = 86_400
const ONCE = 'may not change once set'

function validateTopology(annotations: Labels | undefined): readonly FieldError[] {
  const [mode, hints] = [own(annotations, MODE_ANNOTATION), own(annotations, HINTS_ANNOTATION)]
  if (mode === undefined || hints === undefined || mode === hints) return NO_ERRORS
  const detail = `must match annotations[${HINTS_ANNOTATION}] when both are specified`
  return [invalid(`metadata.annotations[${MODE_ANNOTATION}]`, mode, detail)]
}

function validateType(spec: ServiceSpec): readonly FieldError[] {
  if (!isExternalName(spec)) {
    return NO_ERRORS.concat(
      spec.ports || isHeadless(spec) ? NO_ERRORS : required('spec.ports'),
      isHeadless(spec) && mayHaveNodePorts(spec)
        ? invalid('spec.clusterIPs[0]', 'None', `may not be set to 'None' for ${spec.type} services`)
        : NO_ERRORS,
    )
  }
  const name = spec.externalName?.replace(/\.$/, '')
  return (['clusterIPs', 'ipFamilies', 'ipFamilyPolicy'] as const)
    .filter((field) => spec[field] !== undefined)
    .map((field) => forbidden(`spec.${field}`, 'may not be set for ExternalName services'))
    .concat(
      name
        ? objectionsAt('spec.externalName', name, dnsSubdomainObjections(name))
        : required('spec.externalName'),
    )
}

function validateAffinity({ sessionAffinity, sessionAffinityConfig }: ServiceSpec): readonly FieldError[] {
  if (sessionAffinity !== 'ClientIP')
    return oneOf('spec.sessionAffinity', sessionAffinity, ['ClientIP', 'None'])
  const seconds = sessionAffinityConfig?.clientIP?.timeoutSeconds ?? 0
  if (seconds > 0 && seconds <= MAX_AFFINITY_SECONDS) return NO_ERRORS
  const detail = `must be greater than 0 and less than ${MAX_AFFINITY_SECONDS}`
  return [invalid('spec.sessionAffinityConfig.clientIP.timeoutSeconds', seconds, detail)]
}

/** A second entry may come and go, but no entry may become another. */
function validateKept(
  field: 'clusterIPs' | 'ipFamilies',
  spec: ServiceSpec,
  old: ServiceSpec,
): readonly FieldError[] {
  const [values = [], earlier = []] = [spec[field], old[field]]
  const compared = values.length === earlier.length ? values : values.slice(0, Math.min(1, earlier.length))
  return compared.flatMap((value, index) =>
    value === earlier[index] ? [] : invalid(`spec.${field}[${index}]`, values, ONCE),
  )
}

function validateChange(spec: ServiceSpec, old: ServiceSpec): readonly FieldError[] {
  if (isExternalName(spec) || isExternalName(old)) return validateClass(spec)
  const changesClass =
    isLoadBalancer(spec) && isLoadBalancer(old) && spec.loadBalancerClass !== old.loadBalancerClass
  const movesCheck =
    hasHealthCheck(spec) && hasHealthCheck(old) && spec.healthCheckNodePort !== old.healthCheckNodePort
  return NO_ERRORS.concat(
    validateKept('clusterIPs', spec, old),
    isHeadless(spec) ? NO_ERRORS : validateKept('ipFamilies', spec, old),
    changesClass ? invalid('spec.loadBalancerClass', spec.loadBalancerClass, ONCE) : NO_ERRORS,
    validateClass(spec),
    movesCheck ? forbidden('spec.healthCheckNodePort', 'field is immutable') : NO_ERRORS,
  )
}

export function validateService(service: KubeObject, old: KubeObject | undefined): readonly FieldError[] {
  const spec = specOf(service)
  const { annotations } = service.metadata
  return (old ? validateChange(spec, specOf(old)) : NO_ERRORS).concat(
    validateTopology(annotations),
    validateType(spec),
    validateEntries(spec.ports ?? []),
    validateLabels(spec.selector, 'spec.selector'),
    validateAffinity(spec),
    validateFamilies(spec),
    validateExternalIPs(spec),
    oneOf('spec.type', spec.type, ['ClusterIP', 'ExternalName', 'LoadBalancer', 'NodePort']),
    validateNumbers(spec),
    validateExposure(spec, annotations),
    oneOf('spec.internalTrafficPolicy', spec.internalTrafficPolicy, ['Cluster', 'Local']),
    oneOf('spec.trafficDistribution', spec.trafficDistribution, [
      'PreferClose',
      'PreferSameZone',
      'PreferSameNode',
    ]),
  )
}

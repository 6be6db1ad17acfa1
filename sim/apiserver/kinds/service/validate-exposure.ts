import { own } from '../../../../core/objects/json/fields.js'
import type { Labels } from '../../../../core/objects/object.js'
import { type FieldError, NO_ERRORS, forbidden, invalid, required } from '../../contract/field-error.js'
import { objectionsAt } from '../../validation/metadata.js'
import { dnsSubdomainObjections, qualifiedNameObjections } from '../../validation/names.js'
import { validateAddress, validateRange } from './addresses.js'
import { inCidr, parseIp, parseCidr } from '../../../../core/objects/text/ip.js'
import {
  type ServiceSpec,
  type ServiceStatus,
  hasHealthCheck,
  isLoadBalancer,
  isReachableFromOutside,
} from './spec.js'
import { validatePort } from './validate-ports.js'
import { oneOf } from '../generic/checks.js'

const RANGES_ANNOTATION = 'service.beta.kubernetes.io/load-balancer-source-ranges'
const ONLY_LOAD_BALANCER = "may only be used when `type` is 'LoadBalancer'"
const SPECIAL_RANGES = (
  [
    ['may not be unspecified (%)', '0.0.0.0/32', '::/128'],
    ['may not be in the loopback range (127.0.0.0/8, ::1/128)', '127.0.0.0/8', '::1/128'],
    ['may not be in the link-local range (169.254.0.0/16, fe80::/10)', '169.254.0.0/16', 'fe80::/10'],
    [
      'may not be in the link-local multicast range (224.0.0.0/24, ff02::/10)',
      '224.0.0.0/24',
      ...[...'0123456789abcdef'].map((flags) => `ff${flags}2::/16`),
    ],
  ] as const
).map(([rule, ...ranges]) => ({ rule, ranges: ranges.flatMap((text) => parseCidr(text) ?? []) }))

export const validateExternalIPs = ({ externalIPs = [] }: ServiceSpec): readonly FieldError[] =>
  externalIPs.flatMap((text, index) => {
    const field = `spec.externalIPs[${index}]`
    const address = parseIp(text)
    if (!address) return validateAddress(field, text)
    const broken = SPECIAL_RANGES.filter(({ ranges }) => ranges.some((range) => inCidr(range, address)))
    return broken.map(({ rule }) => invalid(field, text, rule.replace('%', text)))
  })

function validateSourceRanges(spec: ServiceSpec, annotations: Labels | undefined): readonly FieldError[] {
  const listed = spec.loadBalancerSourceRanges
  const annotated = own(annotations, RANGES_ANNOTATION)?.trim()
  if (!listed && annotated === undefined) return NO_ERRORS
  const field = listed ? 'spec.LoadBalancerSourceRanges' : `metadata.annotations[${RANGES_ANNOTATION}]`
  const ranges = listed ?? (annotated ? annotated.split(',') : [])
  return NO_ERRORS.concat(
    isLoadBalancer(spec) ? NO_ERRORS : forbidden(field, ONLY_LOAD_BALANCER),
    ranges.flatMap((text, index) => validateRange(listed ? `${field}[${index}]` : field, text.trim())),
  )
}

function validateExternalTraffic(spec: ServiceSpec): readonly FieldError[] {
  const { externalTrafficPolicy: policy, healthCheckNodePort: port } = spec
  const [policyField, portField] = ['spec.externalTrafficPolicy', 'spec.healthCheckNodePort']
  const ofPolicy =
    policy && !isReachableFromOutside(spec)
      ? [invalid(policyField, policy, 'may only be set for externally-accessible services')]
      : oneOf(policyField, policy, ['Cluster', 'Local'])
  if (!port) return hasHealthCheck(spec) ? ofPolicy.concat(required(portField)) : ofPolicy
  const rule = "may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'"
  return ofPolicy.concat(
    hasHealthCheck(spec) ? validatePort(portField, port) : invalid(portField, port, rule),
  )
}

export function validateClass(spec: ServiceSpec): readonly FieldError[] {
  const [field, name] = ['spec.loadBalancerClass', spec.loadBalancerClass]
  if (name === undefined) return NO_ERRORS
  return isLoadBalancer(spec)
    ? objectionsAt(field, name, qualifiedNameObjections(name))
    : [forbidden(field, ONLY_LOAD_BALANCER)]
}

/** The fields that only some types of Service may have. */
export const validateExposure = (spec: ServiceSpec, annotations: Labels | undefined): readonly FieldError[] =>
  validateSourceRanges(spec, annotations).concat(
    spec.allocateLoadBalancerNodePorts === undefined || isLoadBalancer(spec)
      ? NO_ERRORS
      : forbidden('spec.allocateLoadBalancerNodePorts', ONLY_LOAD_BALANCER),
    validateExternalTraffic(spec),
    validateClass(spec),
  )

export function validateStatus({ loadBalancer }: ServiceStatus, spec: ServiceSpec): readonly FieldError[] {
  const field = 'status.loadBalancer.ingress'
  if (!loadBalancer?.ingress) return NO_ERRORS
  if (!isLoadBalancer(spec)) return [forbidden(field, "may only be used when `spec.type` is 'LoadBalancer'")]
  return loadBalancer.ingress.flatMap(({ ip, ipMode, hostname }, index) => {
    const at = `${field}[${index}]`
    return NO_ERRORS.concat(
      ip ? validateAddress(`${at}.ip`, ip) : NO_ERRORS,
      !ip && ipMode !== undefined
        ? forbidden(`${at}.ipMode`, 'may not be specified when `ip` is not set')
        : oneOf(`${at}.ipMode`, ipMode, ['Proxy', 'VIP']),
      hostname ? objectionsAt(`${at}.hostname`, hostname, dnsSubdomainObjections(hostname)) : NO_ERRORS,
      hostname && parseIp(hostname)
        ? invalid(`${at}.hostname`, hostname, 'must be a DNS name, not an IP address')
        : NO_ERRORS,
    )
  })
}

import { own } from '../../../../core/objects/json/fields.js'
import type { Labels } from '../../../../core/objects/object.js'
import { dnsSubdomainObjections, qualifiedNameObjections } from '../../validation/names.js'
import { NOT_AN_ADDRESS, rangeObjections, addressObjections } from './addresses.js'
import { inCidr, parseIp, parseCidr } from '../../../../core/objects/text/ip.js'
import {
  type ServiceSpec,
  type ServiceStatus,
  hasHealthCheck,
  isLoadBalancer,
  isReachableFromOutside,
} from './spec.js'
import type { Findings } from '../generic/findings.js'
import { checkPort } from '../generic/ports.js'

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

export function externalIPObjections(text: string): readonly string[] {
  const address = parseIp(text)
  if (!address) return [NOT_AN_ADDRESS]
  const broken = SPECIAL_RANGES.filter(({ ranges }) => ranges.some((range) => inCidr(range, address)))
  return broken.map(({ rule }) => rule.replace('%', text))
}

function checkSourceRanges(found: Findings, spec: ServiceSpec, annotations: Labels | undefined): void {
  const listed = spec.loadBalancerSourceRanges
  const annotated = own(annotations, RANGES_ANNOTATION)?.trim()
  if (!listed && annotated === undefined) return
  const field = listed ? 'spec.LoadBalancerSourceRanges' : `metadata.annotations[${RANGES_ANNOTATION}]`
  const ranges = listed ?? (annotated ? annotated.split(',') : [])
  if (!isLoadBalancer(spec)) found.forbidden(field, ONLY_LOAD_BALANCER)
  for (const [index, text] of ranges.entries())
    found.format(listed ? `${field}[${index}]` : field, text.trim(), rangeObjections)
}

function checkExternalTraffic(found: Findings, spec: ServiceSpec): void {
  const { externalTrafficPolicy: policy, healthCheckNodePort: port } = spec
  const [policyField, portField] = ['spec.externalTrafficPolicy', 'spec.healthCheckNodePort']
  if (policy && !isReachableFromOutside(spec))
    found.invalid(policyField, policy, 'may only be set for externally-accessible services')
  else found.oneOf(policyField, policy, ['Cluster', 'Local'])
  const rule = "may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'"
  if (hasHealthCheck(spec)) {
    if (port) checkPort(found, portField, port)
    else found.required(portField)
  } else if (port) found.invalid(portField, port, rule)
}

export function checkClass(found: Findings, spec: ServiceSpec): void {
  const [field, name] = ['spec.loadBalancerClass', spec.loadBalancerClass]
  if (isLoadBalancer(spec)) found.format(field, name, qualifiedNameObjections)
  else if (name !== undefined) found.forbidden(field, ONLY_LOAD_BALANCER)
}

/** The fields that only some types of Service may have. */
export function checkExposure(found: Findings, spec: ServiceSpec, annotations: Labels | undefined): void {
  checkSourceRanges(found, spec, annotations)
  if (spec.allocateLoadBalancerNodePorts !== undefined && !isLoadBalancer(spec))
    found.forbidden('spec.allocateLoadBalancerNodePorts', ONLY_LOAD_BALANCER)
  checkExternalTraffic(found, spec)
  checkClass(found, spec)
}

export function checkServiceStatus(
  found: Findings,
  { loadBalancer }: ServiceStatus,
  spec: ServiceSpec,
): void {
  const field = 'status.loadBalancer.ingress'
  if (!loadBalancer?.ingress) return
  if (!isLoadBalancer(spec))
    return found.forbidden(field, "may only be used when `spec.type` is 'LoadBalancer'")
  loadBalancer.ingress.forEach(({ ip, ipMode, hostname }, index) => {
    const at = `${field}[${index}]`
    if (ip) found.format(`${at}.ip`, ip, addressObjections)
    if (ip || ipMode === undefined) found.oneOf(`${at}.ipMode`, ipMode, ['Proxy', 'VIP'])
    else found.forbidden(`${at}.ipMode`, 'may not be specified when `ip` is not set')
    if (!hostname) return
    found.format(`${at}.hostname`, hostname, dnsSubdomainObjections)
    if (parseIp(hostname)) found.invalid(`${at}.hostname`, hostname, 'must be a DNS name, not an IP address')
  })
}

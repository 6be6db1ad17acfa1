import type { Labels } from '../../../../core/objects/object.js'

export interface ServicePort {
  name?: string
  protocol?: string
  appProtocol?: string
  port: number
  targetPort: number | string
  nodePort?: number
}

export interface ServiceSpec {
  ports?: readonly ServicePort[]
  selector?: Labels
  clusterIP?: string
  clusterIPs?: readonly string[]
  type?: string
  externalIPs?: readonly string[]
  sessionAffinity?: string
  loadBalancerIP?: string
  loadBalancerSourceRanges?: readonly string[]
  externalName?: string
  externalTrafficPolicy?: string
  healthCheckNodePort?: number
  sessionAffinityConfig?: { clientIP?: { timeoutSeconds?: number } }
  ipFamilies?: readonly string[]
  ipFamilyPolicy?: string
  allocateLoadBalancerNodePorts?: boolean
  loadBalancerClass?: string
  internalTrafficPolicy?: string
  trafficDistribution?: string
}

export interface ServiceStatus {
  loadBalancer?: { ingress?: readonly { ip?: string; hostname?: string; ipMode?: string }[] }
}

export const specOf = (service: { readonly [field: string]: unknown }): ServiceSpec =>
  service.spec as ServiceSpec

export const isExternalName = (spec: ServiceSpec): boolean => spec.type === 'ExternalName'
export const isLoadBalancer = (spec: ServiceSpec): boolean => spec.type === 'LoadBalancer'
export const isHeadless = ({ clusterIPs }: ServiceSpec): boolean =>
  clusterIPs?.length === 1 && clusterIPs[0] === 'None'
export const mayHaveNodePorts = (spec: ServiceSpec): boolean =>
  spec.type === 'NodePort' || isLoadBalancer(spec)
export const getsNodePorts = (spec: ServiceSpec): boolean =>
  spec.type === 'NodePort' || (isLoadBalancer(spec) && spec.allocateLoadBalancerNodePorts !== false)
export const hasHealthCheck = (spec: ServiceSpec): boolean =>
  isLoadBalancer(spec) && spec.externalTrafficPolicy === 'Local'
export const isReachableFromOutside = (spec: ServiceSpec): boolean =>
  mayHaveNodePorts(spec) || (spec.type === 'ClusterIP' && spec.externalIPs !== undefined)

export const nodePortsOf = ({ ports = [] }: ServiceSpec): readonly number[] =>
  ports.flatMap(({ nodePort }) => nodePort || [])

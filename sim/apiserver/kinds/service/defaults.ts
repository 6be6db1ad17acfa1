import type { Draft } from '../../contract/kind-rules.js'
import { type ServiceStatus, isExternalName, isLoadBalancer, isReachableFromOutside, specOf } from './spec.js'

const AFFINITY_SECONDS = 10_800

export function defaultService(draft: Draft): void {
  const spec = specOf(draft)
  spec.type ||= 'ClusterIP'
  spec.sessionAffinity ||= 'None'
  if (spec.sessionAffinity === 'None') delete spec.sessionAffinityConfig
  if (spec.sessionAffinity === 'ClientIP') {
    const timeoutSeconds = spec.sessionAffinityConfig?.clientIP?.timeoutSeconds ?? AFFINITY_SECONDS
    spec.sessionAffinityConfig = { clientIP: { timeoutSeconds } }
  }
  for (const port of spec.ports ?? []) {
    port.protocol ||= 'TCP'
    port.targetPort ||= port.port
  }
  if (isReachableFromOutside(spec)) spec.externalTrafficPolicy ||= 'Cluster'
  if (!isExternalName(spec)) spec.internalTrafficPolicy ??= 'Cluster'
  if (!isLoadBalancer(spec)) return
  spec.allocateLoadBalancerNodePorts ??= true
  for (const ingress of (draft.status as ServiceStatus).loadBalancer?.ingress ?? []) {
    if (ingress.ip) ingress.ipMode ??= 'VIP'
  }
}

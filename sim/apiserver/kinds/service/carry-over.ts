import { jsonEqual } from '../../../../core/objects/json/fields.js'
import {
  type ServiceSpec,
  getsNodePorts,
  hasHealthCheck,
  isExternalName,
  isLoadBalancer,
  isReachableFromOutside,
  mayHaveNodePorts,
  nodePortsOf,
} from './spec.js'

function keepClusterIPs(spec: ServiceSpec, old: ServiceSpec): void {
  if (!isExternalName(spec) && !isExternalName(old)) {
    spec.clusterIP ??= old.clusterIP
    spec.clusterIPs ??= old.clusterIPs
  }
  // Older clients know only the single field, so the list follows it unless it was edited too.
  if (spec.clusterIP === old.clusterIP) spec.clusterIPs ??= old.clusterIPs
  else if (jsonEqual(spec.clusterIPs, old.clusterIPs))
    spec.clusterIPs = spec.clusterIP ? [spec.clusterIP] : undefined
}

/** A port keeps the node port that its name had, unless the update gives that number to another. */
function keepNodePorts(spec: ServiceSpec, old: ServiceSpec): void {
  const named = new Set(nodePortsOf(spec))
  const earlier = new Map(old.ports?.map(({ name, nodePort }) => [name, nodePort]))
  for (const port of spec.ports ?? []) {
    const nodePort = earlier.get(port.name)
    if (nodePort && !named.has(nodePort)) port.nodePort ??= nodePort
  }
}

/** Fills in what was allocated earlier and an update leaves out. */
export function keepAllocated(spec: ServiceSpec, old: ServiceSpec): void {
  keepClusterIPs(spec, old)
  if (getsNodePorts(spec) && getsNodePorts(old)) keepNodePorts(spec, old)
  if (hasHealthCheck(spec) && hasHealthCheck(old)) spec.healthCheckNodePort ??= old.healthCheckNodePort
}

const hasClusterIP = (spec: ServiceSpec): boolean => !isExternalName(spec)

/** Fields that go together, and the Services that they apply to. */
const DEPENDENT: readonly (readonly [(spec: ServiceSpec) => boolean, ...(keyof ServiceSpec)[]])[] = [
  [hasClusterIP, 'clusterIP', 'clusterIPs'],
  [hasClusterIP, 'ipFamilies'],
  [hasClusterIP, 'ipFamilyPolicy'],
  [hasHealthCheck, 'healthCheckNodePort'],
  [isLoadBalancer, 'allocateLoadBalancerNodePorts'],
  [isLoadBalancer, 'loadBalancerClass'],
  [isReachableFromOutside, 'externalTrafficPolicy'],
]

/** Drops what no longer applies after a change of type. An edited value stays, for validation to refuse. */
export function dropLeftovers(spec: ServiceSpec, old: ServiceSpec): void {
  for (const [applies, ...fields] of DEPENDENT) {
    if (!applies(old) || applies(spec) || fields.some((field) => !jsonEqual(spec[field], old[field])))
      continue
    for (const field of fields) spec[field] = undefined
  }
  if (!mayHaveNodePorts(old) || mayHaveNodePorts(spec)) return
  const earlier = new Set(nodePortsOf(old))
  if (nodePortsOf(spec).every((nodePort) => earlier.has(nodePort))) {
    for (const port of spec.ports ?? []) port.nodePort = undefined
  }
}

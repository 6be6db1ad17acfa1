import { Verbatim } from '../../contract/field-error.js'
import { qualifiedNameObjections } from '../../validation/names.js'
import type { ServicePort, ServiceSpec } from './spec.js'
import type { Findings } from '../generic/findings.js'
import { checkPort, PROTOCOLS } from '../generic/ports.js'

export function checkEntries(found: Findings, { ports = [] }: ServiceSpec): void {
  const names = new Set<string>()
  ports.forEach(({ name, port, protocol = '', targetPort, appProtocol }, index) => {
    const at = `spec.ports[${index}]`
    if (name || ports.length > 1) found.requiredFormat(`${at}.name`, name)
    if (name) found.unique(`${at}.name`, name, names)
    checkPort(found, `${at}.port`, port)
    found.oneOf(`${at}.protocol`, protocol, PROTOCOLS)
    checkPort(found, `${at}.targetPort`, targetPort)
    found.format(`${at}.appProtocol`, appProtocol, qualifiedNameObjections)
  })
}

const shownKey = ({ protocol, port }: ServicePort): Verbatim =>
  new Verbatim({ Name: '', Protocol: protocol, AppProtocol: null, Port: port, TargetPort: 0, NodePort: 0 })

export function checkNumbers(found: Findings, { ports = [], type }: ServiceSpec): void {
  const [nodePorts, numbers] = [new Set<string>(), new Set<string>()]
  for (const [index, { nodePort }] of ports.entries())
    if (nodePort && type === 'ClusterIP')
      found.forbidden(`spec.ports[${index}].nodePort`, "may not be used when `type` is 'ClusterIP'")
  for (const [index, { nodePort, protocol }] of ports.entries())
    if (nodePort)
      found.unique(`spec.ports[${index}].nodePort`, `${nodePort}/${protocol}`, nodePorts, nodePort)
  for (const [index, entry] of ports.entries())
    found.unique(`spec.ports[${index}]`, `${entry.port}/${entry.protocol}`, numbers, shownKey(entry))
}

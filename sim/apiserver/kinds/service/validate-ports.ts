import {
  type FieldError,
  NO_ERRORS,
  Verbatim,
  duplicate,
  forbidden,
  invalid,
  notSupported,
  required,
} from '../../contract/field-error.js'
import { objectionsAt } from '../../validation/metadata.js'
import { dnsLabelObjections, qualifiedNameObjections } from '../../validation/names.js'
import type { ServicePort, ServiceSpec } from './spec.js'

const PROTOCOLS = ['SCTP', 'TCP', 'UDP']
const NAME_FAULTS: readonly (readonly [RegExp, string])[] = [
  [/^.{16}/s, 'must be no more than 15 characters'],
  [/[^-a-z0-9]/, 'must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)'],
  [/^[^a-z]*$/, 'must contain at least one letter (a-z)'],
  [/--/, 'must not contain consecutive hyphens'],
  [/^-|-$/, 'must not begin or end with a hyphen'],
]

export function validatePort(field: string, port: number | string): readonly FieldError[] {
  if (typeof port === 'string') {
    return NAME_FAULTS.filter(([fault]) => fault.test(port)).map(([, rule]) => invalid(field, port, rule))
  }
  return port >= 1 && port <= 65_535
    ? NO_ERRORS
    : [invalid(field, port, 'must be between 1 and 65535, inclusive')]
}

/** Adds a key, and says whether it was there. */
const repeats = (seen: Set<string>, key: string): boolean => seen.size === seen.add(key).size

export function validateEntries(ports: readonly ServicePort[]): readonly FieldError[] {
  const names = new Set<string>()
  return ports.flatMap(({ name, port, protocol = '', targetPort, appProtocol }, index) => {
    const at = `spec.ports[${index}]`
    return NO_ERRORS.concat(
      !name && ports.length > 1 ? required(`${at}.name`) : NO_ERRORS,
      name ? objectionsAt(`${at}.name`, name, dnsLabelObjections(name)) : NO_ERRORS,
      name && repeats(names, name) ? duplicate(`${at}.name`, name) : NO_ERRORS,
      validatePort(`${at}.port`, port),
      PROTOCOLS.includes(protocol) ? NO_ERRORS : notSupported(`${at}.protocol`, protocol, PROTOCOLS),
      validatePort(`${at}.targetPort`, targetPort),
      appProtocol === undefined
        ? NO_ERRORS
        : objectionsAt(`${at}.appProtocol`, appProtocol, qualifiedNameObjections(appProtocol)),
    )
  })
}

const shownKey = ({ protocol, port }: ServicePort): Verbatim =>
  new Verbatim({ Name: '', Protocol: protocol, AppProtocol: null, Port: port, TargetPort: 0, NodePort: 0 })

export function validateNumbers({ ports = [], type }: ServiceSpec): readonly FieldError[] {
  const [nodePorts, numbers] = [new Set<string>(), new Set<string>()]
  return NO_ERRORS.concat(
    ports.flatMap(({ nodePort }, index) =>
      nodePort && type === 'ClusterIP'
        ? forbidden(`spec.ports[${index}].nodePort`, "may not be used when `type` is 'ClusterIP'")
        : [],
    ),
    ports.flatMap(({ nodePort, protocol }, index) =>
      nodePort && repeats(nodePorts, `${nodePort}/${protocol}`)
        ? duplicate(`spec.ports[${index}].nodePort`, nodePort)
        : [],
    ),
    ports.flatMap((entry, index) =>
      repeats(numbers, `${entry.port}/${entry.protocol}`)
        ? duplicate(`spec.ports[${index}]`, shownKey(entry))
        : [],
    ),
  )
}

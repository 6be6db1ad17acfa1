import { type Fields, isContainer } from '../../../core/objects/json/fields.js'

/** Names that nearly always mean what they do in a pod, whose rules a CRD's schema does not carry. */
const OF_POD = new Set([
  ...['affinity', 'tolerations', 'topologySpreadConstraints', 'volumes', 'hostAliases', 'dnsConfig'],
  ...['containers', 'initContainers'],
])
const OF_CONTAINER = new Set([
  ...['env', 'envFrom', 'resources', 'securityContext', 'lifecycle'],
  ...['livenessProbe', 'readinessProbe', 'startupProbe'],
])

/** A field that a controller would copy into a pod. */
interface PodPart {
  /** Its keys, without list indexes. */
  readonly place: string
  /** The spec of a Deployment that is valid unless the field's value is not. */
  readonly carrier: Fields
}

function carrierOf(key: string, value: unknown): Fields {
  const container = { name: 'carrier', image: 'carrier', ...(OF_CONTAINER.has(key) && { [key]: value }) }
  const spec = { containers: [container], ...(OF_POD.has(key) && { [key]: value }) }
  const labels = { app: 'carrier' }
  return { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } }
}

export function podPartsIn(value: unknown, above = ''): PodPart[] {
  if (Array.isArray(value)) return value.flatMap((item) => podPartsIn(item, above))
  if (!isContainer(value)) return []
  return Object.entries(value).flatMap(([key, each]: [string, unknown]) => {
    const place = `${above}/${key}`
    const isPart = isContainer(each) && (OF_POD.has(key) || OF_CONTAINER.has(key))
    return isPart ? [{ place, carrier: carrierOf(key, each) }] : podPartsIn(each, place)
  })
}

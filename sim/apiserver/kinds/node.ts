import type { Fields } from '../../../core/objects/json/fields.js'
import type { KubeObject, Labels } from '../../../core/objects/object.js'
import { Verbatim, duplicate, internal, quote } from '../contract/field-error.js'
import { labelValueObjections, qualifiedNameObjections } from '../validation/names.js'
import { fieldAt } from './generic/hooks.js'
import type { KindRules } from '../contract/kind-rules.js'
import { rangeWarnings, rangeObjections } from './service/addresses.js'
import { parseCidr } from '../../../core/objects/text/ip.js'
import type { Taint } from '../../../core/nodes/node.js'
import { type Findings, checkedBy } from './generic/findings.js'

interface NodeSpec {
  podCIDR?: string
  podCIDRs?: readonly string[]
  providerID?: string
  externalID?: string
  taints?: readonly Taint[]
}

interface NodeStatus {
  capacity?: Labels
  allocatable?: Labels
  nodeInfo?: { readonly swap?: { readonly capacity?: number } }
  addresses?: readonly { readonly type: string; readonly address: string }[]
}

const NOT_READY: Taint = { key: 'node.kubernetes.io/not-ready', effect: 'NoSchedule' }
const EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute']
const COUNTED = [
  ...['pods', 'resourcequotas', 'services', 'replicationcontrollers', 'secrets', 'configmaps'],
  ...['persistentvolumeclaims', 'services.nodeports', 'services.loadbalancers'],
]

const specOf = (node: Fields): NodeSpec => node.spec as NodeSpec
const statusOf = (node: Fields): NodeStatus => node.status as NodeStatus
const isLike = (left: Taint, right: Taint): boolean => left.key === right.key && left.effect === right.effect

function checkTaints(found: Findings, taints: readonly Taint[]): void {
  taints.forEach((taint, index) => {
    const { key, value = '', effect, timeAdded = null } = taint
    // The real server names this path, although taints are in the spec.
    const at = `metadata.taints[${index}]`
    found.format(`${at}.key`, key, qualifiedNameObjections)
    const objections = labelValueObjections(value)
    if (objections.length > 0) found.invalid(`${at}.value`, value, objections.join(';'))
    if (effect) found.oneOf(`${at}.effect`, effect, EFFECTS)
    else found.required(`${at}.effect`)
    if (taints.findIndex((other) => isLike(other, taint)) === index) return
    const error = duplicate(
      at,
      new Verbatim({ Key: key, Value: value, Effect: effect, TimeAdded: timeAdded }),
    )
    found.add({ ...error, message: `${error.message}: taints must be unique by key and effect pair` })
  })
}

const isCounted = (name: string): boolean =>
  COUNTED.includes(name) ||
  (name.includes('/') &&
    !name.includes('kubernetes.io/') &&
    !name.startsWith('requests.') &&
    qualifiedNameObjections(`requests.${name}`).length === 0)

function checkResources(found: Findings, status: NodeStatus): void {
  for (const list of ['capacity', 'allocatable'] as const) {
    for (const [name, amount] of Object.entries(status[list] ?? {})) {
      const field = `status.${list}.${name}`
      found.notNegative(field, amount)
      // Stored amounts are canonical and rounded to thousandths, so only a fraction has this suffix.
      if (isCounted(name) && /(m|e-\d+)$/.test(amount)) found.invalid(field, amount, 'must be an integer')
    }
  }
}

function checkPodCIDRs(found: Findings, ranges: readonly string[]): void {
  const field = 'spec.podCIDRs'
  found.formatEach(field, ranges, rangeObjections)
  const families = new Set(ranges.map((text) => parseCidr(text)?.family))
  if (ranges.length < 2 || (ranges.length === 2 && families.has('IPv4') && families.has('IPv6'))) return
  if (families.has(undefined))
    found.add(internal(field, 'the IP families of malformed ranges cannot be told'))
  found.invalid(field, ranges, 'may specify no more than one CIDR for each IP family')
}

function checkChange(found: Findings, node: KubeObject, earlier: NodeSpec): void {
  const { podCIDRs = [], providerID, externalID } = specOf(node)
  const seen = new Set<string>()
  statusOf(node).addresses?.forEach(({ type, address }, index) => {
    const shown = new Verbatim({ Type: type, Address: address })
    found.unique(`status.addresses[${index}]`, quote(shown), seen, shown)
  })
  const setOnce = (field: string, name: string): void =>
    found.forbidden(field, `node updates may not change ${name} except from "" to valid`)
  earlier.podCIDRs?.forEach((text, index, all) => {
    const isMoved = all.length === podCIDRs.length ? text !== podCIDRs[index] : index === 0
    if (isMoved) setOnce('spec.podCIDRs', 'podCIDR')
  })
  if (earlier.providerID && earlier.providerID !== providerID) setOnce('spec.providerID', 'providerID')
  if (earlier.externalID !== externalID) found.forbidden('spec.externalID', 'may not be updated')
}

export const nodeRules: KindRules = {
  createKeepsStatus: true,
  selectableFields: new Map([['spec.unschedulable', fieldAt('spec.unschedulable', 'false')]]),
  defaults(draft) {
    const [spec, status] = [specOf(draft), statusOf(draft)]
    // Where the two disagree the single field wins, as older clients know no other.
    if (spec.podCIDR && spec.podCIDR !== spec.podCIDRs?.[0]) spec.podCIDRs = [spec.podCIDR]
    if (spec.podCIDRs?.[0]) spec.podCIDR = spec.podCIDRs[0]
    if (status.capacity) status.allocatable ??= { ...status.capacity }
  },
  admit(draft, { old, context }) {
    if (old || !context.runs('TaintNodesByCondition')) return
    const { taints = [] } = specOf(draft)
    if (taints.some((taint) => isLike(taint, NOT_READY))) return
    draft.spec = { ...specOf(draft), taints: [...taints, NOT_READY] }
  },
  prepare(draft) {
    // Dynamic kubelet configuration is gone, and its fields are dropped.
    const { configSource, ...spec } = draft.spec as Fields
    const { config, ...status } = draft.status as Fields
    if (configSource) draft.spec = spec
    if (config) draft.status = status
  },
  validate: checkedBy((found, node, { old, subresource }) => {
    const { taints = [], podCIDRs = [] } = specOf(node)
    const swapBytes = statusOf(node).nodeInfo?.swap?.capacity
    checkTaints(found, taints)
    if (!subresource)
      found.atLeast('metadata.nodeSwapStatus.capacity', swapBytes, 1, 'must be greater than zero')
    checkResources(found, statusOf(node))
    if (!subresource) checkPodCIDRs(found, podCIDRs)
    if (old) checkChange(found, node, specOf(old))
  }),
  warnings(node, { subresource }) {
    if (subresource) return []
    const { podCIDRs = [], externalID } = specOf(node)
    return [
      ...(externalID ? ['spec.externalID: this field is deprecated, and is unused by Kubernetes'] : []),
      ...podCIDRs.flatMap((text, index) => rangeWarnings(`spec.podCIDRs[${index}]`, text)),
    ]
  },
}

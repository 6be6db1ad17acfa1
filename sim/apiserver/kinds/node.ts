import { type Fields, jsonEqual } from '../../../core/objects/json/fields.js'
import type { KubeObject, Labels } from '../../../core/objects/object.js'
import { compareQuantities } from '../../../core/objects/quantity.js'
import {
  type FieldError,
  NO_ERRORS,
  Verbatim,
  duplicate,
  forbidden,
  internal,
  invalid,
  notSupported,
  required,
} from '../contract/field-error.js'
import { objectionsAt } from '../validation/metadata.js'
import { labelValueObjections, qualifiedNameObjections } from '../validation/names.js'
import { fieldAt } from './generic/hooks.js'
import type { KindRules } from '../contract/kind-rules.js'
import { rangeWarnings, validateRange } from './service/addresses.js'
import { parseCidr } from '../../../core/objects/text/ip.js'
import type { Taint } from '../../../core/nodes/node.js'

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

function validateTaints(taints: readonly Taint[]): readonly FieldError[] {
  return taints.flatMap((taint, index) => {
    const { key, value = '', effect, timeAdded = null } = taint
    // The real server names this path, although taints are in the spec.
    const at = `metadata.taints[${index}]`
    const repeated = duplicate(
      at,
      new Verbatim({ Key: key, Value: value, Effect: effect, TimeAdded: timeAdded }),
    )
    return NO_ERRORS.concat(
      objectionsAt(`${at}.key`, key, qualifiedNameObjections(key)),
      labelValueObjections(value).length > 0
        ? invalid(`${at}.value`, value, labelValueObjections(value).join(';'))
        : NO_ERRORS,
      effect ? NO_ERRORS : required(`${at}.effect`),
      effect && !EFFECTS.includes(effect) ? notSupported(`${at}.effect`, effect, EFFECTS) : NO_ERRORS,
      taints.findIndex((other) => isLike(other, taint)) < index
        ? { ...repeated, message: `${repeated.message}: taints must be unique by key and effect pair` }
        : NO_ERRORS,
    )
  })
}

const isCounted = (name: string): boolean =>
  COUNTED.includes(name) ||
  (name.includes('/') &&
    !name.includes('kubernetes.io/') &&
    !name.startsWith('requests.') &&
    qualifiedNameObjections(`requests.${name}`).length === 0)

const validateResources = (status: NodeStatus): readonly FieldError[] =>
  (['capacity', 'allocatable'] as const).flatMap((list) =>
    Object.entries(status[list] ?? {}).flatMap(([name, amount]) => {
      const field = `status.${list}.${name}`
      return NO_ERRORS.concat(
        (compareQuantities(amount, '0') ?? 0) < 0
          ? invalid(field, amount, 'must be greater than or equal to 0')
          : NO_ERRORS,
        // Stored amounts are canonical and rounded to thousandths, so only a fraction has this suffix.
        isCounted(name) && /(m|e-\d+)$/.test(amount)
          ? invalid(field, amount, 'must be an integer')
          : NO_ERRORS,
      )
    }),
  )

function validatePodCIDRs(ranges: readonly string[]): readonly FieldError[] {
  const field = 'spec.podCIDRs'
  const errors = ranges.flatMap((text, index) => validateRange(`${field}[${index}]`, text))
  const families = new Set(ranges.map((text) => parseCidr(text)?.family))
  if (ranges.length < 2 || (ranges.length === 2 && families.has('IPv4') && families.has('IPv6')))
    return errors
  if (families.has(undefined))
    errors.push(internal(field, 'the IP families of malformed ranges cannot be told'))
  return [...errors, invalid(field, ranges, 'may specify no more than one CIDR for each IP family')]
}

function validateChange(node: KubeObject, old: KubeObject): readonly FieldError[] {
  const [spec, earlier] = [specOf(node), specOf(old)]
  const { addresses = [] } = statusOf(node)
  const { podCIDRs = [] } = spec
  const moved = (earlier.podCIDRs ?? []).filter((text, index, all) =>
    all.length === podCIDRs.length ? text !== podCIDRs[index] : index === 0,
  )
  const setOnce = (field: string, name: string): FieldError =>
    forbidden(field, `node updates may not change ${name} except from "" to valid`)
  return NO_ERRORS.concat(
    addresses.flatMap((entry, index) =>
      addresses.findIndex((other) => jsonEqual(other, entry)) < index
        ? duplicate(`status.addresses[${index}]`, new Verbatim({ Type: entry.type, Address: entry.address }))
        : [],
    ),
    moved.map(() => setOnce('spec.podCIDRs', 'podCIDR')),
    earlier.providerID && earlier.providerID !== spec.providerID
      ? setOnce('spec.providerID', 'providerID')
      : NO_ERRORS,
    earlier.externalID === spec.externalID ? NO_ERRORS : forbidden('spec.externalID', 'may not be updated'),
  )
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
  admit(draft, { old }) {
    const { taints = [] } = specOf(draft)
    if (old || taints.some((taint) => isLike(taint, NOT_READY))) return
    draft.spec = { ...specOf(draft), taints: [...taints, NOT_READY] }
  },
  prepare(draft) {
    // Dynamic kubelet configuration is gone, and its fields are dropped.
    const { configSource, ...spec } = draft.spec as Fields
    const { config, ...status } = draft.status as Fields
    if (configSource) draft.spec = spec
    if (config) draft.status = status
  },
  validate(node, { old, subresource }) {
    const { taints = [], podCIDRs = [] } = specOf(node)
    const swapBytes = statusOf(node).nodeInfo?.swap?.capacity ?? 1
    return NO_ERRORS.concat(
      validateTaints(taints),
      subresource || swapBytes > 0
        ? NO_ERRORS
        : invalid('metadata.nodeSwapStatus.capacity', swapBytes, 'must be greater than zero'),
      validateResources(statusOf(node)),
      subresource ? NO_ERRORS : validatePodCIDRs(podCIDRs),
      old ? validateChange(node, old) : NO_ERRORS,
    )
  },
  warnings(node, { subresource }) {
    if (subresource) return []
    const { podCIDRs = [], externalID } = specOf(node)
    return [
      ...(externalID ? ['spec.externalID: this field is deprecated, and is unused by Kubernetes'] : []),
      ...podCIDRs.flatMap((text, index) => rangeWarnings(`spec.podCIDRs[${index}]`, text)),
    ]
  },
}

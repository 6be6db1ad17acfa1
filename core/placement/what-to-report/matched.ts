import type { Member } from '../../objects/fleet.js'
import { describeRef, groupKind, type KubeObject } from '../../objects/object.js'
import { matchesSelector } from '../../objects/selectors.js'
import { isNeverSelected } from '../../snapshots/never-selected.js'
import type { ResourceSelector } from '../../snapshots/resource-selector.js'
import { fitMessage } from '../api/messages.js'
import type { Policy } from '../api/policy.js'
import type { Verdict } from '../api/problems.js'
import { targets } from '../what-to-hold/overrides.js'
import type { Mismatch } from '../what-to-select/selection.js'

export const MATCHED = 'Matched'

const MAX_NAMED = 10
const MISMATCH_BYTES = 400

/** What a spec is compared with. */
interface MatchInput {
  readonly policy: Policy
  readonly namespace: string | undefined
  readonly members: readonly Member[]
  /** What the resource selectors give on the hub now, uncleaned. */
  readonly selected: readonly KubeObject[]
  /** The objects of the revision that members should run, which may be pinned. */
  readonly placed: readonly KubeObject[]
  /** Whether some object has a schedule. A user's adapter may read the preferences in any mode. */
  readonly scheduled: boolean
  /** Named objects that are on the hub, and that selection passed over. */
  readonly passedOver?: readonly KubeObject[]
  /** What is amiss among the objects that the selectors add. */
  readonly beyond?: readonly Mismatch[]
}

const isNamedBy = (selector: ResourceSelector, object: KubeObject): boolean =>
  groupKind(selector) === groupKind(object) &&
  selector.name === object.metadata.name &&
  (selector.namespace ?? object.metadata.namespace) === object.metadata.namespace

function byName(objects: readonly KubeObject[]): Map<string, KubeObject[]> {
  const named = new Map<string, KubeObject[]>()
  for (const object of objects)
    if (!named.get(object.metadata.name)?.push(object)) named.set(object.metadata.name, [object])
  return named
}

/** The named objects that selection did not give, as references, and those that are on their way out. */
export function namedObjectsAmiss({
  policy,
  namespace,
  selected,
}: Pick<MatchInput, 'policy' | 'namespace' | 'selected'>): KubeObject[] {
  let named: Map<string, KubeObject[]> | undefined
  return policy.spec.resourceSelectors.flatMap((selector) => {
    const { apiVersion, kind, name } = selector
    if (name === undefined) return []
    const found = (named ??= byName(selected)).get(name)?.filter((object) => isNamedBy(selector, object))
    if (found?.length) return found.filter(({ metadata }) => metadata.deletionTimestamp)
    return { apiVersion, kind, metadata: { name, namespace: selector.namespace ?? namespace } }
  })
}

function objectMismatch(object: KubeObject, { passedOver = [] }: MatchInput): Mismatch {
  const name = describeRef(object)
  if (object.metadata.deletionTimestamp)
    return { reason: 'ObjectTerminating', message: `being deleted on the hub: ${name}` }
  return isNeverSelected(object) || passedOver.some((other) => describeRef(other) === name)
    ? { reason: 'ObjectNeverCopied', message: `never copied: ${name}` }
    : { reason: 'ObjectMissing', message: `not on the hub: ${name}` }
}

function unusedPreferences({ policy, members, scheduled }: MatchInput): Mismatch[] {
  const reason = 'PreferenceUnused'
  const names = Object.keys(policy.spec.replicas?.preferences ?? {}).sort()
  if (names.length === 0) return []
  if (policy.replicas.mode !== 'Divide' && !scheduled)
    return [{ reason, message: `mode is not Divide, so nothing uses the preferences: ${names.join(', ')}` }]
  const selected = new Set(
    members.filter((x) => matchesSelector(policy.members, x.labels)).map((x) => x.name),
  )
  return names
    .filter((name) => name !== '*' && !selected.has(name))
    .map((name) => ({ reason, message: `a preference names no selected member: ${name}` }))
}

type Target = Policy['overrides'][number]['target']

const describeTarget = ({ kind, namespace, name }: Target): string =>
  [kind, [namespace, name].filter(Boolean).join('/')].join(' ').trimEnd()

function unusedOverrides({ policy, members, placed }: MatchInput): Mismatch[] {
  return policy.overrides.flatMap((override, index) => {
    const reaches = ({ labels }: Member): boolean =>
      matchesSelector(policy.members, labels) && matchesSelector(override.members, labels)
    const lack = placed.some((object) => targets(override, object))
      ? !members.some(reaches) && 'selects no member of the placement'
      : `targets no placed object: ${describeTarget(override.target)}`
    return lack ? { reason: 'OverrideUnused', message: `spec.overrides[${index}] ${lack}` } : []
  })
}

/** Only the target counts: a field that is each member's own need not be on the hub. */
const unusedIgnoreFields = ({ policy, placed }: MatchInput): Mismatch[] =>
  (policy.spec.ignoreFields ?? []).flatMap((entry, index) => {
    if (placed.some((object) => targets(entry, object))) return []
    const message = `spec.ignoreFields[${index}] targets no placed object: ${describeTarget(entry.target)}`
    return { reason: 'IgnoreFieldsUnused', message }
  })

/** The `Matched` condition: whether each thing that the spec names applies to something. */
export function matchedVerdict(input: MatchInput): Verdict {
  const { policy, members } = input
  const mismatches = [
    ...namedObjectsAmiss(input).map((object) => objectMismatch(object, input)),
    ...(input.beyond ?? []),
    ...(members.some(({ labels }) => matchesSelector(policy.members, labels))
      ? []
      : [{ reason: 'NoMemberSelected', message: 'no member is selected' }]),
    ...unusedPreferences(input),
    ...unusedOverrides(input),
    ...unusedIgnoreFields(input),
  ]
  const [first] = mismatches
  if (!first)
    return { type: MATCHED, status: 'True', reason: MATCHED, message: 'all that the spec names is found' }
  const named = mismatches.slice(0, MAX_NAMED).map(({ message }) => fitMessage(message, MISMATCH_BYTES))
  const more = mismatches.length > MAX_NAMED ? [`and ${mismatches.length - MAX_NAMED} more`] : []
  return { type: MATCHED, status: 'False', reason: first.reason, message: [...named, ...more].join('; ') }
}

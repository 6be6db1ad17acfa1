import * as E from 'fp-ts/lib/Either.js'
import { type Fields, isFields, own } from '../../../../core/objects/json/fields.js'
import {
  groupOf,
  type Kind,
  type KubeObject,
  type Labels,
  NAMESPACE,
  type ObjectRef,
} from '../../../../core/objects/object.js'
import { compileLabelSelector, type LabelSelector } from '../../../../core/objects/selectors.js'
import { DEFINITION, isMark, isOurKind, OUR_GROUP, SYSTEM_NAMESPACE } from './marks.js'
import { isWellSpelt } from './merging.js'
import { pathOfPointer } from './paths.js'
import { hasSoundRollout, type RolloutSpec, type RolloutStatus } from './rollout-fields.js'

export interface ResourceSelector {
  readonly apiVersion: string
  readonly kind: string
  readonly name?: string
  readonly namespace?: string
  readonly labelSelector?: LabelSelector
  readonly withContents?: boolean
  readonly unwrap?: boolean
  readonly withDependencies?: boolean
}

type Target = Partial<ObjectRef>

interface Preference {
  readonly weight: number
  readonly minReplicas?: number
  readonly maxReplicas?: number
}

interface Spec extends RolloutSpec {
  readonly resourceSelectors: readonly ResourceSelector[]
  readonly clusterSelector?: LabelSelector
  readonly overrides?: readonly {
    readonly clusterSelector?: LabelSelector
    readonly target: Target
    readonly patch?: readonly { readonly op: string; readonly path: string }[]
    readonly merge?: Fields
  }[]
  readonly ignoreFields?: readonly { readonly target: Target; readonly paths: readonly string[] }[]
  readonly replicas?: {
    readonly mode?: string
    readonly method?: string
    readonly rebalance?: boolean
    readonly preferences?: Readonly<Record<string, Preference>>
  }
  readonly mirrorStatus?: boolean
  readonly whenExists?: string
  readonly whenDeleted?: string
  readonly revision?: number
  readonly revisionHistoryLimit?: number
}

interface Condition {
  readonly type: string
  readonly status: string
  readonly reason?: string
  readonly message?: string
  readonly observedGeneration?: number
}

export interface MemberEntry {
  readonly name: string
  readonly state: string
  readonly reason?: string
  readonly message?: string
  readonly revision?: number
  readonly observedGeneration?: number
  readonly mayHoldCopies?: boolean
}

interface Status extends RolloutStatus {
  readonly observedGeneration?: number
  readonly revision?: number
  readonly conditions?: readonly Condition[]
  readonly clusters?: readonly MemberEntry[]
  readonly syncedClusters?: string
  readonly kinds?: readonly Kind[]
  readonly departedClusters?: readonly string[]
  readonly workloads?: readonly (ObjectRef & { readonly status?: Fields })[]
  readonly scheduling?: {
    readonly objects?: readonly (ObjectRef & { readonly schedule?: string; readonly capacities?: string })[]
    readonly names?: readonly string[]
    readonly outages?: readonly { readonly name: string; readonly since: string }[]
  }
}

export interface Placement extends KubeObject {
  readonly spec: Spec
  readonly status?: Status
}

export const isPlacement = (object: KubeObject | undefined): object is Placement =>
  (object?.kind === 'Placement' || object?.kind === 'ClusterPlacement') &&
  isOurKind(object) &&
  isFields(object.spec)

/** The placement that marks name. */
export function refOfOwner(owner: string): ObjectRef {
  const [kind = '', ...path] = owner.split('/')
  const name = path.pop() ?? ''
  return { apiVersion: `${OUR_GROUP}/v1alpha1`, kind, namespace: path[0], name }
}

export const conditionOf = ({ status }: Placement, type: string): Condition | undefined =>
  status?.conditions?.find((condition) => condition.type === type)

export const entryOf = ({ status }: Placement, member: string): MemberEntry | undefined =>
  status?.clusters?.find(({ name }) => name === member)

export const holdsFinalizer = (object: KubeObject | undefined): boolean =>
  !!object?.metadata.finalizers?.includes(`${OUR_GROUP}/copies`)

/** Whether the placement goes because its CRD does, or Fleetwright's own namespace. */
export function isUninstalled(
  { kind, metadata }: KubeObject,
  fleet: { get(ref: ObjectRef): KubeObject | undefined },
): boolean {
  const definition = fleet.get({ ...DEFINITION, name: `${kind.toLowerCase()}s.${OUR_GROUP}` })
  const home =
    metadata.namespace === SYSTEM_NAMESPACE ? fleet.get({ ...NAMESPACE, name: SYSTEM_NAMESPACE }) : undefined
  return !definition || [definition, home].some((each) => each?.metadata.deletionTimestamp)
}

export const isValidSelector = (selector: LabelSelector = {}): boolean =>
  E.isRight(compileLabelSelector(selector))

export function matches(
  { matchLabels = {}, matchExpressions = [] }: LabelSelector = {},
  labels: Labels | undefined,
): boolean {
  return (
    Object.entries(matchLabels).every(([key, value]) => own(labels, key) === value) &&
    matchExpressions.every(({ key, operator, values }) => {
      const value = own(labels, key)
      const isIn = value !== undefined && (!values?.length || values.includes(value))
      return isIn === (operator === 'In' || operator === 'Exists')
    })
  )
}

export const isTarget = (target: Target, { apiVersion, kind, metadata }: KubeObject): boolean =>
  target.kind === kind &&
  (target.apiVersion === undefined || groupOf(target.apiVersion) === groupOf(apiVersion)) &&
  (target.namespace === undefined || target.namespace === metadata.namespace) &&
  (target.name === undefined || target.name === metadata.name)

export function preferenceOf({ spec }: Placement, member: string): Preference | undefined {
  const preferences = spec.replicas?.preferences ?? { '*': { weight: 1 } }
  return own(preferences, member) ?? own(preferences, '*')
}

export const divides = ({ spec }: Placement): boolean => spec.replicas?.mode === 'Divide'

const UNIGNORABLE =
  /^\/(apiVersion|kind|metadata\/(name|namespace|uid))(\/|$)|^\/metadata(\/labels|\/annotations)?$/

/** A JSON pointer that covers neither the object's identity nor a mark. */
const isIgnorable = (pointer: string): boolean =>
  /^(\/([^~]|~[01])*)$/.test(pointer) &&
  !UNIGNORABLE.test(pointer) &&
  !(pointer.startsWith('/metadata/') && isMark(pathOfPointer(pointer)[2] ?? ''))

const hasFittingOptions = ({ apiVersion, kind, withContents, unwrap }: ResourceSelector): boolean =>
  (!withContents || `${groupOf(apiVersion)}/${kind}` === '/Namespace') &&
  (!unwrap || /^\/(ConfigMap|Secret)$/.test(`${groupOf(apiVersion)}/${kind}`))

function hasClearSpec(placement: Placement): boolean {
  const { spec } = placement
  const preferences = Object.values(spec.replicas?.preferences ?? { '*': { weight: 1 } }) as Preference[]
  return (
    [spec, ...(spec.overrides ?? [])].every(({ clusterSelector }) => isValidSelector(clusterSelector)) &&
    spec.resourceSelectors.every(hasFittingOptions) &&
    (spec.overrides ?? []).every(({ merge }) => isWellSpelt(merge)) &&
    (spec.ignoreFields ?? []).every(({ paths }) => paths.every(isIgnorable)) &&
    hasSoundRollout(spec, isValidSelector) &&
    preferences.every(({ minReplicas = 0, maxReplicas = Infinity }) => minReplicas <= maxReplicas) &&
    (!divides(placement) || preferences.some(({ weight }) => weight > 0))
  )
}

const verdicts = new WeakMap<Spec, boolean>()

/** Whether it is clear which members get what. The resource selectors are judged apart, since a pin needs none. */
export function isSchedulable(placement: Placement): boolean {
  if (!verdicts.has(placement.spec)) verdicts.set(placement.spec, hasClearSpec(placement))
  return verdicts.get(placement.spec) === true
}

/** Of two placements, whether the first gets an object that has no copy yet. */
export function isSenior(left: Placement, right: Placement): boolean {
  const rank = ({ kind, metadata: { creationTimestamp, namespace, name } }: Placement): string =>
    [creationTimestamp, kind, namespace, name].filter(Boolean).join('/')
  return rank(left) < rank(right)
}

/** Complains unless the condition has one of these statuses. */
export function unless(
  placement: Placement,
  type: string,
  statuses: readonly string[],
  why: string,
): string | undefined {
  const status = conditionOf(placement, type)?.status ?? 'unset'
  return statuses.includes(status) ? undefined : `${type} is ${status}, although ${why}`
}

export const NOT_TRUE: readonly string[] = ['False', 'Unknown', 'unset']

export const leavesCopies = (placement: Placement, fleet: Parameters<typeof isUninstalled>[1]): boolean =>
  !!placement.metadata.deletionTimestamp &&
  (placement.spec.whenDeleted === 'Orphan' || isUninstalled(placement, fleet))

import { compareText, type Fields, isFields, valueAt } from '../../../core/objects/json/fields.js'
import { stringifyJson } from '../../../core/objects/json/json-text.js'
import { describeRef, groupKind, groupOf, type KubeObject } from '../../../core/objects/object.js'
import type { Simulation } from '../../world/simulation.js'
import type { Exemption } from '../format/exemptions.js'
import { withoutEditHistory } from './edit-history.js'
import { withoutExempted } from './exempted.js'
import { withoutPlacementHistory } from './placement-history.js'
import { withoutRandomTexts } from './random-texts.js'

/** The objects that answer to one description: several, if their names were generated. */
export interface Namesakes {
  readonly cluster: string
  readonly kind: string
  readonly name?: string
  /** `ConfigMap default/a in hub`. */
  readonly description: string
  readonly objects: KubeObject[]
}

/** What a fleet holds, without what may rightly differ between two runs of one story. */
export type EndState = ReadonlyMap<string, Namesakes>

/** What else may differ. */
export interface Leeway {
  readonly mayDiffer?: readonly Exemption[]
  /** What counts edits: the runs have made different numbers of them. */
  readonly editHistory?: boolean
  /** For each kind whose names an operator makes up in part, the words in them that it does not. */
  readonly stableWords?: ReadonlyMap<string, ReadonlySet<string>>
}

const TRANSIENT_KINDS = new Set([
  '/Event',
  'events.k8s.io/Event',
  'coordination.k8s.io/Lease',
  'apps/ControllerRevision',
])
const BOOKKEEPING = new Set([
  'resourceVersion',
  'managedFields',
  'deployment.kubernetes.io/revision',
  // It hashes what is compared anyway, and what may differ: uids and shares.
  'fleetwright.dev/placed-digest',
])
const UNORDERED = new Set(['conditions', 'finalizers', 'ownerReferences'])
const ALLOCATED = new Map([
  ['Service', ['clusterIP', 'clusterIPs', 'nodePort', 'healthCheckNodePort']],
  ['Pod', ['nodeName', 'podIP', 'podIPs', 'hostIP', 'hostIPs']],
  ['Node', ['podCIDR', 'podCIDRs']],
])
const UID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g
const TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)/g
const NAME = /[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?/g
const SUFFIX_LENGTH = 5
const MAX_PREFIX_LENGTH = 58

/** A Deployment keeps these for rollbacks, one for each template that it happened to see. */
const isRetiredReplicaSet = (object: KubeObject): boolean =>
  groupKind(object) === 'apps/ReplicaSet' &&
  valueAt(object, 'spec', 'replicas') === 0 &&
  !!object.metadata.ownerReferences?.some(({ kind }) => kind === 'Deployment')

export const wordsIn = (name: string): string[] => name.split(/[-.]/)

/** Each generated name or allocated address, with what stands for it wherever it is quoted. */
function standIns(
  objects: readonly KubeObject[],
  stableWords: Leeway['stableWords'],
): ReadonlyMap<string, string> {
  const found = new Map<string, string>()
  for (const object of objects) {
    const name = object.metadata.name ?? ''
    const prefix = object.metadata.generateName?.slice(0, MAX_PREFIX_LENGTH)
    if (prefix && name.slice(0, -SUFFIX_LENGTH) === prefix) found.set(name, `${prefix}*`)
    const stable = stableWords?.get(object.kind)
    const masked = (word: string): string => (stable?.has(word) ? word : '*')
    if (stable) found.set(name, (found.get(name) ?? name).replace(/[^-.]+/g, masked))
    const address = valueAt(object, 'spec', 'clusterIP') ?? valueAt(object, 'status', 'podIP')
    if (ALLOCATED.has(object.kind) && typeof address === 'string') found.set(address, '(allocated)')
  }
  return found
}

const inTextOrder = <A>(items: readonly A[]): A[] =>
  items
    .map((item) => [stringifyJson(item), item] as const)
    .sort(([left], [right]) => compareText(left, right))
    .map(([, item]) => item)

function normalised(object: KubeObject, names: ReadonlyMap<string, string>): KubeObject {
  const { generation, ...metadata } = object.metadata
  const allocated = groupOf(object.apiVersion) === '' ? ALLOCATED.get(object.kind) : undefined
  const text = (value: string): string =>
    value
      .replace(UID, '(uid)')
      .replace(TIME, '(time)')
      .replace(NAME, (word) => names.get(word) ?? word)
  const field = (key: string, value: unknown): unknown => {
    // The number is the run's own, but whether it has caught up is not.
    if (key === 'observedGeneration') return value === generation ? '(current)' : '(outdated)'
    if (allocated?.includes(key) && value !== 'None') return '(allocated)'
    const plain = visit(value)
    return UNORDERED.has(key) && Array.isArray(plain) ? inTextOrder(plain) : plain
  }
  const fields = (value: Fields): Fields =>
    Object.fromEntries(
      Object.entries(value)
        .filter(([key, each]) => each !== undefined && !BOOKKEEPING.has(key))
        .sort(([left], [right]) => compareText(left, right))
        .map(([key, each]) => [key, field(key, each)]),
    )
  function visit(value: unknown): unknown {
    if (typeof value === 'string') return text(value)
    if (Array.isArray(value)) return value.map(visit)
    return isFields(value) ? fields(value) : value
  }
  return visit({ ...object, metadata }) as KubeObject
}

/** Of the hub and the present members. One that has left keeps whatever it had got so far. */
export function endStateOf(
  { stage, clusters }: Simulation,
  randomTexts: readonly string[] = [],
  { mayDiffer, editHistory, stableWords }: Leeway = {},
): EndState {
  const held = (cluster: string): readonly KubeObject[] =>
    clusters
      .server(cluster)
      .objects()
      .filter((object) => !TRANSIENT_KINDS.has(groupKind(object)) && !isRetiredReplicaSet(object))
  const hub = held(stage.hub)
  const stored = stage.clusters().map(({ name }) => [name, withoutPlacementHistory(held(name), hub)] as const)
  const compared = stored.map(
    ([name, objects]) =>
      [name, withoutExempted(editHistory ? withoutEditHistory(objects) : objects, mayDiffer)] as const,
  )
  const holdings = withoutRandomTexts(compared, randomTexts)
  // An object that is left out may still be quoted.
  const names = standIns(
    [...stored, ...holdings].flatMap(([, objects]) => objects),
    stableWords,
  )
  const state = new Map<string, Namesakes>()
  for (const [cluster, objects] of holdings) {
    for (const object of objects.map((each) => normalised(each, names))) {
      const description = `${describeRef(object)} in ${cluster}`
      const key = `${description} ${groupOf(object.apiVersion)}`
      const { kind, metadata } = object
      const namesakes = state.get(key) ?? { cluster, kind, name: metadata.name, description, objects: [] }
      namesakes.objects.push(object)
      state.set(key, namesakes)
    }
  }
  for (const [key, each] of state)
    if (each.objects.length > 1) state.set(key, { ...each, objects: inTextOrder(each.objects) })
  return state
}

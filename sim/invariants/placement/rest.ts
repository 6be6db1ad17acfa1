import { isFields, jsonEqual, valueAt } from '../../../core/objects/json/fields.js'
import { describeRef, identityOf, type KubeObject } from '../../../core/objects/object.js'
import { MultiMap } from '../../../core/runtime/caches/multi-map.js'
import type { BuiltInInvariant, FleetState } from '../invariant.js'
import { copiedValueAt } from './copied-content.js'
import {
  annotationOf,
  conditionOf,
  isCopyOf,
  isModelled,
  isOrdinary,
  isPlacement,
  isUninstalled,
  markedOwner,
  matches,
  type Placement,
  placementsIn,
  plainObjectsIn,
  selects,
} from './model.js'
import { OwnerRecords } from './owner-records.js'
import { tamperedOwner } from './snapshots.js'

const MAX_MODELLED_BYTES = 200_000
/** Fields that a copy has as the hub has them, where no override or webhook is in the way. */
const COPIED_FIELDS = [['data'], ['metadata', 'labels'], ['spec', 'template', 'spec', 'containers']]

/** What one member has. */
interface Holding {
  readonly held: ReadonlyMap<string, KubeObject>
  readonly byPlacementUid: MultiMap<KubeObject>
}

function holdingOf(fleet: FleetState, cluster: string): Holding {
  const objects = plainObjectsIn(fleet, cluster)
  const byPlacementUid = new MultiMap<KubeObject>()
  for (const object of objects) byPlacementUid.add(annotationOf(object, 'placed-by-uid') ?? '', object)
  return {
    held: new Map(objects.map((each) => [identityOf(each), each])),
    byPlacementUid,
  }
}

/** A placement, a member that answers, and what each has. */
interface Pair extends Holding {
  readonly placement: Placement
  readonly cluster: string
  readonly wanted: readonly KubeObject[]
  readonly isDeletingCopies: boolean
  /** Whether the member's server has refused the object, or a webhook has had it. */
  isSpecial(object: KubeObject): boolean
}

type Judge = (pairs: readonly Pair[], placement: Placement, fleet: FleetState) => string | undefined

/** At rest, judges each placement that the model covers. */
const resting = (name: string, judge: Judge): BuiltInInvariant => ({
  name,
  controller: 'placement',
  start() {
    const owners = new OwnerRecords(() => ({ excused: false }))
    const special = new Set<string>()
    /** Copies of any kind that wait for a finalizer, each with its member. */
    const terminating = new Map<string, string>()
    return {
      afterWrite(write, fleet) {
        if (write.after && isPlacement(write.after)) owners.of(write.after.metadata.uid ?? '')
        owners.noteWrite(write, fleet.now())
        const key = `${write.cluster} ${write.before?.metadata.uid}`
        if (write.after?.metadata.deletionTimestamp && markedOwner(write.after))
          terminating.set(key, write.cluster)
        else terminating.delete(key)
        const tampered = tamperedOwner(write)
        if (tampered !== undefined) owners.of(tampered).excused = true
      },
      afterRequest({ actor, cluster, request, response: { status } }) {
        if (actor !== 'controllers' || !('body' in request) || request.verb === 'delete') return
        const isRefused = status >= 400 && status !== 404 && status !== 409
        if (isRefused || 'mutations' in request) special.add(`${cluster} ${request.kind} ${request.name}`)
      },
      atRest(fleet) {
        const members = fleet.clusters().filter(({ name, reachable }) => name !== fleet.hub && reachable)
        const sources = plainObjectsIn(fleet, fleet.hub)
        const holdings = members.map((member) => ({ ...member, holding: holdingOf(fleet, member.name) }))
        for (const placement of placementsIn(fleet)) {
          const { spec, metadata } = placement
          if (
            owners.of(metadata.uid ?? '').excused ||
            !isModelled(placement) ||
            (spec.revision !== undefined && !metadata.deletionTimestamp)
          )
            continue
          if (
            metadata.deletionTimestamp &&
            (spec.whenDeleted === 'Orphan' || isUninstalled(placement, fleet))
          )
            continue
          const selected = metadata.deletionTimestamp
            ? []
            : sources.filter((source) => selects(placement, source))
          if (
            !selected.every(
              (source) => isOrdinary(source) && JSON.stringify(source).length < MAX_MODELLED_BYTES,
            )
          )
            continue
          const pairs = holdings.map(({ name: cluster, labels, holding }) => ({
            placement,
            cluster,
            wanted: matches(spec.clusterSelector, labels) ? selected : [],
            ...holding,
            isDeletingCopies: [...terminating.values()].includes(cluster),
            isSpecial: ({ kind, metadata }: KubeObject) => special.has(`${cluster} ${kind} ${metadata.name}`),
          }))
          const complaint = judge(pairs, placement, fleet)
          if (complaint) return `${describeRef(placement)}: ${complaint}`
        }
        return undefined
      },
    }
  },
})

/** Others may add keys and list items to a copy. */
function contains(actual: unknown, wanted: unknown): boolean {
  if (Array.isArray(wanted))
    return Array.isArray(actual) && wanted.every((item) => actual.some((each) => contains(each, item)))
  if (!isFields(wanted)) return wanted === undefined || jsonEqual(actual, wanted)
  return Object.entries(wanted).every(([key, value]) => contains(valueAt(actual, key), value))
}

/** Overrides and replica preferences can fail or reshape an object, which the model does not follow. */
const isReshaped = ({ spec }: Placement, { kind }: KubeObject): boolean =>
  [...(spec.overrides ?? []), ...(spec.ignoreFields ?? [])].some(({ target }) => target.kind === kind) ||
  (spec.replicas?.preferences !== undefined && (kind === 'Deployment' || kind === 'StatefulSet'))

function shortfallIn({
  placement,
  cluster,
  wanted,
  held,
  byPlacementUid,
  isSpecial,
  isDeletingCopies,
}: Pair): string | undefined {
  for (const source of wanted.filter((each) => !isSpecial(each) && !isReshaped(placement, each))) {
    const copy = held.get(identityOf(source))
    if (!copy) return `${cluster} lacks ${describeRef(source)}`
    if (copy.metadata.deletionTimestamp) continue
    if (!markedOwner(copy) && placement.spec.whenExists === 'Adopt')
      return `${describeRef(copy)} in ${cluster} was not adopted`
    const stale =
      isCopyOf(placement, copy) &&
      COPIED_FIELDS.find((path) => !contains(valueAt(copy, ...path), copiedValueAt(source, path)))
    if (stale) return `${stale.join('.')} of ${describeRef(copy)} in ${cluster} differs from the hub's`
  }
  const identities = new Set(wanted.map(identityOf))
  const surplus = [...byPlacementUid.get(placement.metadata.uid ?? '')].find(
    (copy) =>
      isCopyOf(placement, copy) && !identities.has(identityOf(copy)) && !copy.metadata.deletionTimestamp,
  )
  // Other objects wait for custom resources to go.
  return surplus && !isDeletingCopies ? `${cluster} still holds ${describeRef(surplus)}` : undefined
}

const membersConverge = resting('members-converge', (pairs, placement, fleet) => {
  const shortfall = pairs.map(shortfallIn).find(Boolean)
  if (shortfall || pairs.length < fleet.clusters().length - 1) return shortfall
  if (pairs.some(({ isDeletingCopies }) => isDeletingCopies)) return undefined
  if (placement.metadata.deletionTimestamp) {
    return placement.metadata.finalizers?.includes('fleetwright.dev/copies')
      ? 'its deletion does not finish'
      : undefined
  }
  const isWhole = pairs.every(({ wanted, held, isSpecial }) =>
    wanted.every(
      (source) =>
        !isSpecial(source) &&
        !isReshaped(placement, source) &&
        isCopyOf(placement, held.get(identityOf(source)) ?? source),
    ),
  )
  return isWhole && conditionOf(placement, 'Synced') !== 'True'
    ? 'every copy is in place, and Synced is not True'
    : undefined
})

const replicasOf = (object: KubeObject | undefined): number =>
  Number(valueAt(object, 'spec', 'replicas') ?? 0)

const replicasSum = resting('replicas-sum', (pairs, placement, fleet) => {
  const { mode, method, preferences } = placement.spec.replicas ?? {}
  if (mode !== 'Divide') return undefined
  const sharing = pairs.filter(({ wanted }) => wanted.length > 0)
  const isLimited =
    preferences !== undefined ||
    fleet
      .clusters()
      .some(({ name }) => fleet.list({ apiVersion: 'v1', kind: 'Node' }, { cluster: name }).length > 0)
  const isCutOff = fleet.clusters().some(({ reachable }) => !reachable)
  // Replicas that fit nowhere are left out, and one who is cut off keeps those that fit nowhere else.
  if (isLimited && (isCutOff || conditionOf(placement, 'Scheduled') === 'False')) return undefined
  for (const source of sharing[0]?.wanted.filter(
    ({ kind }) => kind === 'Deployment' || kind === 'StatefulSet',
  ) ?? []) {
    const copies = sharing.map(({ held }) => held.get(identityOf(source)))
    const isOurs = sharing.every(
      ({ isSpecial }, i) =>
        !isSpecial(source) &&
        isCopyOf(placement, copies[i] ?? source) &&
        !copies[i]?.metadata.deletionTimestamp,
    )
    const total = copies.reduce((sum, copy) => sum + replicasOf(copy), 0)
    const overflows = method === 'Federation' && isLimited && total > replicasOf(source)
    if (isOurs && total !== replicasOf(source) && !overflows)
      return `${describeRef(source)} has ${total} replicas on the members, not ${replicasOf(source)}`
  }
  return undefined
})

export const restInvariants: readonly BuiltInInvariant[] = [membersConverge, replicasSum]

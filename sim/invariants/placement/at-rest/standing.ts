import { stringifyJson } from '../../../../core/objects/json/json-text.js'
import { omit } from '../../../../core/objects/json/omit.js'
import { describeRef, type KubeObject } from '../../../../core/objects/object.js'
import { utf8Length } from '../../../../core/objects/text/utf8.js'
import { isAutoscaler, isWorkload, plansOf } from '../model/ledger.js'
import { ownerNameOf } from '../model/marks.js'
import {
  conditionOf,
  holdsFinalizer,
  isSchedulable,
  isUninstalled,
  type Placement,
} from '../model/placement.js'
import type { StoredRevision } from '../model/revisions.js'
import { canSelect } from '../model/selection.js'
import type { Member, Rollout } from '../model/shape.js'
import type { Chronicle } from '../past/chronicle.js'
import { type WideSelection, wideSelectionOf } from '../model/wide-selection.js'
import { type Assignment, assignmentOf, UNASSIGNED } from './assignment.js'

export interface FleetMember extends Member {
  readonly reachable: boolean
}

/** What one placement is about, at rest. Unless it is `running`, it has no members and no resources. */
export interface Standing extends Rollout, Assignment {
  readonly owner: string
  /** A `halted` one leaves its members as they are. A `finished` one is held only by others' finalizers. */
  readonly phase: 'running' | 'halted' | 'deleting' | 'orphaning' | 'finished'
  readonly members: readonly FleetMember[]
  /** What it selects on the hub now. Undefined if no revision can be made of that. */
  readonly selection?: ReadonlyMap<string, KubeObject>
  readonly wide?: WideSelection
  readonly revision?: StoredRevision
}

const MAX_RESOURCE_BYTES = 1_258_291

/** A server stores `<`, `>` and `&` in six bytes each. */
function mayBeTooLarge(object: KubeObject): boolean {
  const text = stringifyJson(omit(object, ['status']))
  return utf8Length(text) + 5 * (text.match(/[<>&]/g)?.length ?? 0) > MAX_RESOURCE_BYTES
}

function endingOf(placement: Placement, { fleet }: Chronicle): Standing['phase'] {
  if (!holdsFinalizer(placement)) return 'finished'
  return placement.spec.whenDeleted === 'Orphan' || isUninstalled(placement, fleet) ? 'orphaning' : 'deleting'
}

/** It has stored a schedule of another form, or has failed on a kind that no built-in adapter takes. */
function showsOwnAdapter(placement: Placement, resources: Rollout['resources']): boolean {
  const { reason, message = '' } = conditionOf(placement, 'Scheduled') ?? {}
  const isBlamed = (resource: KubeObject): boolean =>
    !isWorkload(resource) && !isAutoscaler(resource) && message.includes(describeRef(resource))
  return (
    [...plansOf(placement).values()].some(({ shares }) => !shares) ||
    (reason === 'SchedulingFailed' && [...resources.values()].some(isBlamed))
  )
}

/** A member that is cut off may or may not have told the scope of a kind that only it has. */
function knowableSelection(placement: Placement, chronicle: Chronicle): WideSelection | undefined {
  const { fleet } = chronicle
  const whole = wideSelectionOf(placement, fleet)
  const answering = fleet.clusters().filter(({ name, reachable }) => reachable || name === fleet.hub)
  if (!whole || answering.length === fleet.clusters().length) return whole
  const stored = chronicle.revisionsOf(placement).at(-1)?.content()?.resources
  const isStored = [...whole.objects.keys()].every((identity) => stored?.has(identity))
  return isStored ? whole : wideSelectionOf(placement, { ...fleet, clusters: () => answering })
}

export function standingOf(
  placement: Placement,
  chronicle: Chronicle,
  members: readonly FleetMember[],
): Standing {
  const { spec, metadata } = placement
  const idle = {
    ...UNASSIGNED,
    placement,
    owner: ownerNameOf(placement),
    members: [],
    resources: new Map<string, KubeObject>(),
    hasOwnAdapters: false,
  }
  if (metadata.deletionTimestamp) return { ...idle, phase: endingOf(placement, chronicle) }
  if (!isSchedulable(placement)) return { ...idle, phase: 'halted' }
  const wide = canSelect(placement, chronicle.fleet) ? knowableSelection(placement, chronicle) : undefined
  const selected = wide?.objects
  const { isRefused, isTampered } = chronicle.ownerRecord(metadata.uid)
  // A report of failure is believed where the run has shown a cause for it.
  const fails = conditionOf(placement, 'Snapshotted')?.status === 'False'
  const isHalfRemoved = isUninstalled({ ...placement, kind: `${placement.kind}Snapshot` }, chronicle.fleet)
  const isHindered =
    fails && (isRefused || isHalfRemoved || isTampered || [...(selected?.values() ?? [])].some(mayBeTooLarge))
  const selection = isHindered ? undefined : selected
  const revision = chronicle.revisionToRun(placement)
  const resources = revision?.content()?.resources
  const hasOverridesToStore = !!spec.rollout && !placement.status?.rollout && !!spec.overrides?.length
  if (!resources || (!selection && (spec.revision === undefined || isTampered || hasOverridesToStore)))
    return { ...idle, phase: 'halted', selection }
  return {
    ...idle,
    phase: 'running',
    selection,
    wide,
    ...assignmentOf(placement, chronicle, members, revision),
    hasOwnAdapters: showsOwnAdapter(placement, resources),
  }
}

import * as E from 'fp-ts/lib/Either.js'
import {
  type FleetForecast,
  forecastFleet,
  type PlacementForecast,
} from '../../core/controllers/placement/plan.js'
import { compareText } from '../../core/objects/json/fields.js'
import { identityOf, type ObjectRef } from '../../core/objects/object.js'
import type { Forecast } from '../../core/placement/what-would-change/forecast.js'
import type { Program } from '../../core/programs/program.js'
import type { Outcome } from '../../core/runtime/passes/interpreter.js'
import { type ReadableFleet, readOnce } from '../../core/runtime/read-once.js'
import { type HubEdit, overlayOf } from './overlay.js'
import type { AppliedObject, Rehearsal } from './rehearsal.js'
import { type FieldChange, shownFields } from './shown-fields.js'

export interface PlannedChange extends Pick<Forecast, 'action' | 'object' | 'placement' | 'message'> {
  readonly fields: readonly FieldChange[]
  /** The stage of its placement in which it comes. */
  readonly stage?: string
}

export interface MemberPlan {
  readonly name: string
  /** An `unknown` member may need changes beyond those that are listed. */
  readonly state: 'known' | 'unknown'
  /** Why it is unknown. */
  readonly error?: string
  /** Null, never empty, for an unknown member of which nothing can be said. */
  readonly changes: readonly PlannedChange[] | null
}

/** It holds no Secret value, and is what `plan --json` prints. */
export interface Plan {
  /** Whether every cluster could be read. */
  readonly complete: boolean
  readonly hub: Omit<MemberPlan, 'changes'>
  /** With `-f`, what would happen to each manifest on the hub. */
  readonly applied?: readonly AppliedObject[]
  readonly placements: readonly (ObjectRef & Omit<PlacementForecast, 'placement'>)[]
  readonly members: readonly MemberPlan[]
}

function planned({ action, object, placement, message, body, observed }: Forecast): PlannedChange {
  const fields = body && action !== 'conflict' ? shownFields(body, observed) : []
  return { action, object, placement, message, fields }
}

/** @internal Exported so that a test can show that it sends no write. */
export async function runReadOnly<A>(program: Program<A>, fleet: ReadableFleet): Promise<A> {
  const outcome = await new Promise<Outcome>((resolve) => readOnce(program, fleet, resolve))
  if (E.isLeft(outcome)) throw outcome.left
  return outcome.right as A
}

function planOf({ placements, changes, unread }: FleetForecast, fleet: ReadableFleet): Plan {
  const errors = new Map(unread.toReversed().map(({ cluster, message }) => [cluster, message]))
  const byMember = new Map(fleet.members.map(({ name }) => [name, [] as PlannedChange[]]))
  const stages = new Map(
    placements.map(({ placement, stages: own = [] }) => [
      identityOf(placement),
      new Map(own.flatMap(({ name, members }) => members.map((member) => [member, name]))),
    ]),
  )
  for (const change of changes) {
    const stage = stages.get(identityOf(change.placement))?.get(change.cluster)
    byMember.get(change.cluster)?.push({ ...planned(change), ...(stage !== undefined && { stage }) })
  }
  const stateOf = (name: string): Plan['hub'] => {
    const error = errors.get(name) ?? (errors.has(fleet.hub) ? 'the hub could not be read' : undefined)
    return error === undefined ? { name, state: 'known' } : { name, state: 'unknown', error }
  }
  return {
    complete: unread.length === 0,
    hub: stateOf(fleet.hub),
    placements: placements.map(({ placement, ...rest }) => ({ ...placement, ...rest })),
    members: [...byMember]
      .sort(([left], [right]) => compareText(left, right))
      .map(([name, listed]) => {
        const member = stateOf(name)
        return { ...member, changes: member.state === 'unknown' && listed.length === 0 ? null : listed }
      }),
  }
}

function withEditedHub(fleet: ReadableFleet, edit: HubEdit): ReadableFleet {
  const overlay = overlayOf(edit)
  const send: ReadableFleet['transport']['send'] = (cluster, request, answer) =>
    fleet.transport.send(cluster, request, (response) =>
      answer(cluster === fleet.hub ? overlay(request, response) : response),
    )
  return { ...fleet, transport: { send } }
}

/** The first look gives each placement's course, and the second what has changed at its end. */
async function forecastOn(fleet: ReadableFleet): Promise<FleetForecast> {
  const first = await runReadOnly(forecastFleet(), fleet)
  if (!first.settling?.length) return first
  const second = await runReadOnly(
    forecastFleet(),
    withEditedHub(fleet, { objects: first.settling, kinds: [] }),
  )
  return { ...first, changes: second.changes, unread: [...first.unread, ...second.unread] }
}

/** What the placement controller would change in each member, now or after the rehearsed manifests are applied. */
export async function makePlan(fleet: ReadableFleet, rehearsal?: Rehearsal): Promise<Plan> {
  const plan = planOf(await forecastOn(rehearsal ? withEditedHub(fleet, rehearsal) : fleet), fleet)
  return rehearsal ? { ...plan, applied: rehearsal.applied } : plan
}

/** The plan of a fleet whose hub gave no dry run. */
export const unknownPlan = (fleet: ReadableFleet, message: string): Plan =>
  planOf({ placements: [], changes: [], unread: [{ cluster: fleet.hub, message }] }, fleet)

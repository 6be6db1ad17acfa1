import * as E from 'fp-ts/lib/Either.js'
import { forecastFleet } from '../../core/controllers/placement/plan.js'
import { compareText } from '../../core/objects/json/fields.js'
import type { ObjectRef } from '../../core/objects/object.js'
import type { Forecast } from '../../core/placement/what-would-change/forecast.js'
import type { Program } from '../../core/programs/program.js'
import type { Outcome } from '../../core/runtime/passes/interpreter.js'
import { type ReadableFleet, readOnce } from '../../core/runtime/read-once.js'
import { type FieldChange, shownFields } from './shown-fields.js'

export interface PlannedChange extends Pick<Forecast, 'action' | 'object' | 'placement' | 'message'> {
  readonly fields: readonly FieldChange[]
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
  readonly placements: readonly (ObjectRef & { readonly revision?: number; readonly halted?: string })[]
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

/** What the placement controller would change in each member. */
export async function makePlan(fleet: ReadableFleet): Promise<Plan> {
  const { placements, changes, unread } = await runReadOnly(forecastFleet(), fleet)
  const errors = new Map(unread.toReversed().map(({ cluster, message }) => [cluster, message]))
  const byMember = new Map(fleet.members.map(({ name }) => [name, [] as PlannedChange[]]))
  for (const change of changes) byMember.get(change.cluster)?.push(planned(change))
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

// `fleetwright plan` is run against the servers as they are. It is what is judged here, and tells the model nothing.

import { type FleetForecast, forecastFleet } from '../../../../core/controllers/placement/plan.js'
import { jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, identityOf, type KubeObject, type ObjectRef } from '../../../../core/objects/object.js'
import type { Forecast } from '../../../../core/placement/what-would-change/forecast.js'
import { isWrite, succeeded } from '../../../../core/programs/wire.js'
import { Timers } from '../../../../core/runtime/io/timers.js'
import type { Outcome } from '../../../../core/runtime/passes/interpreter.js'
import { type ReadableFleet, readOnce } from '../../../../core/runtime/read-once.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import type { Served } from '../../../world/served.js'
import type { BuiltInInvariant, Inspection } from '../../invariant.js'
import type { Burst } from '../../silences.js'
import { complaintAbout, type Survey } from '../at-rest/survey.js'
import { kindsHiddenBy } from '../model/hidden-kinds.js'
import { annotationOf, OUR_GROUP } from '../model/marks.js'
import { contentOf } from '../model/paths.js'
import { entryOf, type Placement } from '../model/placement.js'
import { placementInvariant } from '../past/placement-invariant.js'
import { miscourse } from './course.js'

/** A plan costs as much as a first pass, so a run gets few. */
const MAX_PLANS = 3

function planOn(fleet: Inspection): FleetForecast {
  const clock = new Timers(fleet.now())
  const send: ReadableFleet['transport']['send'] = (cluster, request, answer) =>
    void clock.after(0, () => answer(fleet.server(cluster).handle(request)))
  const members = fleet.clusters().filter(({ name }) => name !== fleet.hub)
  const outcomes: Outcome[] = []
  readOnce(forecastFleet(), { hub: fleet.hub, members, clock, transport: { send } }, (each) =>
    outcomes.push(each),
  )
  while (outcomes.length === 0 && clock.fireNext(Infinity));
  const [outcome] = outcomes
  if (outcome?._tag !== 'Right') throw new Error(`a plan gave no answer: ${String(outcome?.left)}`)
  return outcome.right as FleetForecast
}

const WRITES = ['create', 'update', 'delete', 'release']

const describeChange = ({
  action,
  cluster,
  object,
}: Pick<Forecast, 'action' | 'cluster' | 'object'>): string =>
  `${action} ${describeRef(object)} in ${cluster}`

/** What the controllers did to members, in a plan's words. */
function deedsIn({ served }: Burst, hub: string): Map<string, Served> {
  const deeds = new Map<string, Served>()
  for (const each of served) {
    const request = each.request as MutatedRequest
    if (each.actor !== 'controllers' || each.cluster === hub || !isWrite(request) || request.kind === 'Event')
      continue
    if (request.dryRun || valueAt(request.body, 'metadata', 'managedFields')) continue
    const isUpdate = valueAt(request.body, 'metadata', 'uid') !== undefined
    const applied = isUpdate ? 'update' : 'create'
    const isRelease = valueAt(request.body, 'metadata', 'annotations', `${OUR_GROUP}/placed-by`) === null
    const action = request.verb === 'delete' ? 'delete' : isRelease ? 'release' : applied
    const deed = describeChange({ action, cluster: each.cluster, object: request as ObjectRef })
    if (!deeds.has(deed)) deeds.set(deed, each)
  }
  return deeds
}

/** Of several edits, a first pass may have seen only some, and then does what no plan was asked about. */
function isOnePass({ served }: Burst, hub: string): boolean {
  const passes = served.flatMap(({ actor, cluster, request }) =>
    actor === 'controllers' && cluster !== hub && isWrite(request)
      ? (valueAt(request, 'origin', 'startedMs') ?? [])
      : [],
  )
  return new Set(passes).size <= 1 || served.filter(({ actor }) => actor !== 'controllers').length === 1
}

function departure({ changes }: FleetForecast, deeds: ReadonlyMap<string, Served>): string | undefined {
  const foreseen = changes.filter(({ action }) => WRITES.includes(action))
  for (const [index, change] of foreseen.entries()) {
    const deed = describeChange(change)
    const sent = (deeds.get(deed)?.request as MutatedRequest | undefined)?.body
    if (!deeds.has(deed) || foreseen.findIndex((each) => describeChange(each) === deed) !== index)
      return `it would ${deed}, which does not happen that often`
    if (
      annotationOf(sent, 'placed-by') &&
      !(change.body && jsonEqual(contentOf(change.body), contentOf(sent as KubeObject)))
    )
      return `it would ${deed} with other content than is sent`
    if (change.body && !['create', 'update'].includes(change.action))
      return `it would ${deed}, and shows a body`
    const sources = [change.observed, sent].map((each) => annotationOf(each, 'source-uid'))
    const isRemade = change.action === 'update' && sources[0] !== sources[1]
    if (sources.every(Boolean) && isRemade !== (change.message !== undefined))
      return `it would ${deed}, and is wrong about whether the object was made again`
  }
  const unforeseen = [...deeds.keys()].find((deed) => !foreseen.some((each) => describeChange(each) === deed))
  return unforeseen && `it does not foresee the request to ${unforeseen}`
}

/** At rest a plan has no write for a member that is synced, and names each conflict and each copy that fails. */
function misforecast(
  { placement, outlooks, chronicle }: Survey,
  { changes }: FleetForecast,
): string | undefined {
  const own = changes.filter((each) => identityOf(each.placement) === identityOf(placement))
  for (const [member, objects] of outlooks) {
    const { state, reason } = entryOf(placement, member) ?? {}
    const actions = own.filter(
      ({ cluster, object }) => cluster === member && chronicle.webhooksOf(member, object.kind).length === 0,
    )
    const [stray] = state === 'Synced' && !placement.spec.rollout && !placement.spec.pick ? actions : []
    if (stray) return `${member} is Synced, and a plan shows ${describeChange(stray)}`
    const due =
      state === 'Conflict'
        ? 'conflict'
        : reason === 'OverrideFailed' || reason === 'Deleting'
          ? 'blocked'
          : undefined
    if (
      due &&
      objects.length > 0 &&
      !placement.spec.rollout &&
      !own.some(({ action, cluster }) => action === due && cluster === member)
    )
      return `${member} has the reason ${reason}, and a plan shows nothing as ${due}`
  }
  return undefined
}

const isSettled = (placement: Placement): boolean =>
  !placement.spec.rollout &&
  !placement.spec.pick &&
  !placement.spec.replicas &&
  (placement.status?.clusters ?? []).every(({ state }) => state === 'Synced')

/** A plan says what the controller then does, and at rest what the status says. */
export const planTellsTruth: BuiltInInvariant = placementInvariant('plan-tells-truth', (chronicle) => {
  const { fleet, placements } = chronicle
  let plans = 0
  let phase: 'busy' | 'quiet' | 'edited' | FleetForecast = 'quiet'
  function notice({ actor, writes }: Served): void {
    if (actor !== 'controllers' && writes.length > 0)
      phase = phase === 'quiet' || phase === 'edited' ? 'edited' : 'busy'
    if (actor !== 'controllers' || phase !== 'edited') return
    const isForeseeable =
      writes.length === 0 &&
      fleet.faults.length === 0 &&
      placements.size === 1 &&
      [...placements.values()].every(isSettled) &&
      fleet.clusters().every(({ name }) => kindsHiddenBy(fleet, name).length === 0)
    phase = isForeseeable && plans++ % 2 === 0 && plans < 2 * MAX_PLANS ? planOn(fleet) : 'busy'
  }
  return {
    afterRead: notice,
    afterRequest: notice,
    atSilence(burst) {
      const plan = phase
      // One without a status has had no pass, as while the controller waits to list a kind that was missing.
      phase = [...placements.values()].every((each) => each.status && isSettled(each)) ? 'quiet' : 'busy'
      if (typeof plan === 'string' || burst.hasFleetChanged || plan.placements.some(({ halted }) => halted))
        return undefined
      const isSmooth = ({ cluster, request, response }: Served): boolean =>
        cluster === fleet.hub || !isWrite(request) || succeeded(response)
      const isForeseen =
        phase === 'quiet' &&
        plan.unread.length === 0 &&
        burst.served.every(isSmooth) &&
        !plan.changes.some(({ action }) => action === 'blocked')
      const flaw =
        isForeseen && isOnePass(burst, fleet.hub) ? departure(plan, deedsIn(burst, fleet.hub)) : undefined
      return flaw && `a plan was made before the last pass, and ${flaw}`
    },
    atRest() {
      if (placements.size === 0 || !fleet.clusters().every(({ reachable }) => reachable)) return undefined
      const plan = planOn(fleet)
      return complaintAbout(chronicle, (survey) =>
        survey.hasOwnAdapters || plan.unread.length > 0
          ? undefined
          : (misforecast(survey, plan) ?? miscourse(survey, plan)),
      )
    },
  }
})

import * as E from 'fp-ts/lib/Either.js'
import { type Failure, renderError } from '../../objects/errors/render.js'
import type { RequestError } from '../../objects/errors/request.js'
import type { Member } from '../../objects/fleet.js'
import { type KubeObject, NAMESPACE, type ObjectRef, refOf } from '../../objects/object.js'
import { CLUSTER_PLACEMENT, isFinished, PLACEMENT } from '../../placement/api/names.js'
import { UNREACHABLE } from '../../placement/api/problems.js'
import { type Forecast, forecastOf, neededNamespaces } from '../../placement/what-would-change/forecast.js'
import { type Course, courseOf, settled } from '../../placement/what-would-change/course.js'
import { get, list } from '../../programs/client.js'
import { all, attempt, fleet, isRequestError, type Program, ProgramFailure } from '../../programs/program.js'
import { withBuiltInAdapters } from '../../scheduling/registry.js'
import { decidePass, type PassOptions } from './decide/pass.js'
import { foreseeLatest } from './observe/revisions.js'

interface UnreadCluster {
  readonly cluster: string
  readonly message: string
}

export interface PlacementForecast extends Course {
  readonly placement: ObjectRef
  readonly revision?: number
  /** Why the members would be left as they are. */
  readonly halted?: string
}

export interface FleetForecast {
  readonly placements: readonly PlacementForecast[]
  readonly changes: readonly Forecast[]
  /** A cluster may be named more than once. */
  readonly unread: readonly UnreadCluster[]
  /** Placements as they would be once their picks and turns have settled. The changes are whole only on a hub that has these. */
  readonly settling?: readonly KubeObject[]
}

const NO_FORECAST: FleetForecast = { placements: [], changes: [], unread: [] }

const unreadBy = (error: RequestError): UnreadCluster => ({
  cluster: error.cluster,
  message: renderError(error),
})

const halted = (placement: ObjectRef, message: string, failure?: Failure): FleetForecast => ({
  placements: [{ placement, halted: message }],
  changes: [],
  unread: failure && isRequestError(failure) ? [unreadBy(failure)] : [],
})

function* forecastPass(ref: ObjectRef, options: PassOptions): Program<FleetForecast> {
  // Deletes are confirmed by this same read, whose failure would there pass in silence.
  const placement = yield* get(ref, { live: true })
  if (!placement || isFinished(placement)) return { ...NO_FORECAST, placements: [{ placement: ref }] }
  const pass = yield* decidePass(placement, options)
  if (pass.course === 'wait') return halted(ref, 'it has just been deleted; ask again in a moment')
  if (pass.course === 'halt') return halted(ref, pass.cause.message, pass.failure)
  const placing = pass.course === 'place' ? pass : undefined
  const atEnd = placing && settled(placement, placing)
  return {
    placements: [{ placement: ref, revision: pass.intent.revision, ...courseOf(pass.intent, placing) }],
    settling: atEnd && [atEnd],
    changes: pass.decisions.flatMap((decision) => forecastOf(ref, decision)),
    unread: pass.decisions.flatMap(({ goal, unread }) => {
      if (unread === 'unreachable') return { cluster: goal.member.name, message: UNREACHABLE.message }
      return unread ? unreadBy(unread) : []
    }),
  }
}

function* forecastPlacement(placement: KubeObject, options: PassOptions): Program<FleetForecast> {
  try {
    return yield* forecastPass(refOf(placement), options)
  } catch (thrown) {
    if (!(thrown instanceof ProgramFailure)) throw thrown
    return halted(refOf(placement), thrown.message, thrown.failure)
  }
}

/** Finds a member that does not answer, even if no placement selects it. */
function* probe({ name: cluster }: Member): Program<FleetForecast> {
  const result = yield* attempt(get({ ...NAMESPACE, name: 'default' }, { cluster, live: true }))
  return E.isRight(result) || result.left.status === 403
    ? NO_FORECAST
    : { ...NO_FORECAST, unread: [unreadBy(result.left)] }
}

function* ifMissing(namespace: Forecast): Program<FleetForecast> {
  const found = yield* attempt(get(namespace.object, { cluster: namespace.cluster, live: true }))
  if (E.isRight(found)) return { ...NO_FORECAST, changes: found.right ? [] : [namespace] }
  // The controller creates no namespace that it may not read.
  return { ...NO_FORECAST, unread: found.left._tag === 'Refused' ? [] : [unreadBy(found.left)] }
}

/** The controller's next pass over every placement, without its writes, and as if each member had had its turn. */
export function* forecastFleet(): Program<FleetForecast> {
  const listed = yield* attempt(all([CLUSTER_PLACEMENT, PLACEMENT].map((kind) => list(kind, { live: true }))))
  if (E.isLeft(listed)) {
    const { cluster, message } = unreadBy(listed.left)
    const hint = listed.left._tag === 'UnknownKind' ? '; install the CRDs first' : ''
    return { ...NO_FORECAST, unread: [{ cluster, message: message + hint }] }
  }
  const options = {
    adapters: withBuiltInAdapters([]),
    latestOf: foreseeLatest,
    thorough: true,
    eventually: true,
  }
  const probes = yield* all((yield* fleet()).members.map(probe))
  const passes = yield* all(listed.right.flat().map((placement) => forecastPlacement(placement, options)))
  const changes = passes.flatMap((pass) => pass.changes)
  const namespaces = yield* all(neededNamespaces(changes).map(ifMissing))
  return {
    placements: passes.flatMap(({ placements }) => placements),
    settling: passes.flatMap(({ settling = [] }) => settling),
    changes: [...namespaces.flatMap((each) => each.changes), ...changes],
    unread: [...probes, ...passes, ...namespaces].flatMap(({ unread }) => unread),
  }
}

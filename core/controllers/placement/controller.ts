import * as E from 'fp-ts/lib/Either.js'
import type { KubeObject } from '../../objects/object.js'
import { CLUSTER_PLACEMENT, isFinished, PLACEMENT } from '../../placement/api/names.js'
import { get } from '../../programs/client.js'
import type { Controller, Target } from '../../programs/controller.js'
import { attempt, log, type Program, ProgramFailure, requeue } from '../../programs/program.js'
import type { SchedulingAdapter } from '../../scheduling/adapter.js'
import { withBuiltInAdapters } from '../../scheduling/registry.js'
import { forgetNotes } from './decide/notes.js'
import { decidePass } from './decide/pass.js'
import { holdPlacement } from './execute/hub.js'
import { executePass } from './execute/pass.js'
import { FLEET_MEMBERS, keepFleetMembers } from './fleet-members.js'
import { storeLatest } from './observe/revisions.js'

/** Its status is the record of where copies may be, and an old record would strand some. */
function* readPlacement(target: Target): Program<KubeObject | undefined> {
  const live = yield* attempt(get(target, { live: true }))
  if (E.isRight(live)) return live.right
  // An uninstall takes the kind away. While the cache has the placement, the server may only be starting.
  const cached = live.left._tag === 'UnknownKind' && (yield* attempt(get(target)))
  if (cached && (E.isLeft(cached) || cached.right === undefined)) return undefined
  throw new ProgramFailure(live.left)
}

function* reconcile(target: Target, adapters: readonly SchedulingAdapter[]): Program<void> {
  const found = yield* readPlacement(target)
  if (found === undefined || isFinished(found)) return yield* forgetNotes(target)
  // An earlier placement of this name can start a pass, from a cache that has yet to see this one's elders.
  if ((yield* get(target))?.metadata.uid !== found.metadata.uid) return
  const placement = yield* holdPlacement(found, true)
  yield* executePass(placement, yield* decidePass(placement, { adapters, latestOf: storeLatest }))
}

export interface PlacementOptions {
  /** They come before the built-in adapters, and so can replace them for a kind. */
  readonly adapters?: readonly SchedulingAdapter[]
}

/** The placement controller with adapters of your own. It has the built-in one's name, and replaces it. */
export function createPlacementController(options: PlacementOptions = {}): Controller {
  const adapters = withBuiltInAdapters(options.adapters ?? [])
  return {
    name: 'placement',
    watches: [PLACEMENT, CLUSTER_PLACEMENT, FLEET_MEMBERS],
    *reconcile(target) {
      if (target.kind === FLEET_MEMBERS.kind) return yield* keepFleetMembers()
      const result = yield* attempt(reconcile(target, adapters))
      if (E.isRight(result)) return
      // An edit in the middle of a pass is ordinary, and not worth an error in the log.
      if (result.left._tag !== 'Conflict') throw new ProgramFailure(result.left)
      yield* log('debug', 'a conflict ended the pass')
      yield* requeue('backoff')
    },
  }
}

/**
 * Copies the objects that each Placement and ClusterPlacement selects on the hub to the members that
 * it selects, keeps them as they should be, and removes them when they are no longer wanted.
 */
export const placementController: Controller = createPlacementController()

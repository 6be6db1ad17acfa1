import { DEFINITION } from '../../core/objects/definition.js'
import { valueAt } from '../../core/objects/json/fields.js'
import { type Controller, definitionsWatchedBy } from '../../core/programs/controller.js'
import type { Play, Stage } from '../world/stage.js'
import { asList } from './format/values.js'

const LONGEST_BACKOFF_MS = 30_000

/**
 * A watch that began before its CRD was applied is backing off, which counts as idle. So a test that goes on to
 * `settle` would see nothing reconciled. A backoff doubles, so it is at most about as long as the time so far.
 */
export function* awaitWatches(
  stage: Stage,
  controllers: readonly Controller[],
  applied: unknown,
): Play<void> {
  const names = asList(applied).flatMap((object) =>
    valueAt(object, 'kind') === DEFINITION.kind ? [valueAt(object, 'metadata', 'name')] : [],
  )
  const isWatched = (controller: Controller): boolean =>
    [...definitionsWatchedBy(controller).values()].some(({ crd }) => names.includes(crd.metadata.name))
  if (names.length > 0 && controllers.some(isWatched))
    yield* stage.wait(Math.min(LONGEST_BACKOFF_MS, 1000 + 2 * stage.elapsedMs()))
}

import * as E from 'fp-ts/lib/Either.js'
import { type KubeObject, refOf } from '../../../objects/object.js'
import type { Goal } from '../../../placement/what-to-hold/intent.js'
import type { MemberWrite } from '../../../placement/what-to-write/member-write.js'
import {
  acceptsCreate,
  evidentSource,
  isIrreplaceable,
  isRemade,
  notReplaced,
  permitsPatches,
  recordedSource,
  rehearsalBody,
  replacing,
} from '../../../placement/what-to-write/replacement.js'
import type { WriteFailure } from '../../../placement/when-to-retry/retries.js'
import { create, get, patch } from '../../../programs/client.js'
import { attempt, fleet, type Program } from '../../../programs/program.js'
import type { Source } from '../../../snapshots/sources.js'
import type { Copy } from '../../../sync/copy.js'
import { FIELD_MANAGER } from '../../../sync/marks.js'

function* readSource(goal: Goal, write: MemberWrite): Program<Source | undefined> {
  const recorded = recordedSource(goal, write)
  if (recorded) return recorded
  const found = yield* attempt(get(refOf(write.object), { cluster: (yield* fleet()).hub, live: true }))
  return E.isRight(found) && found.right ? evidentSource(goal, found.right) : undefined
}

/** Dry runs: a create of the new object, and an empty patch, since a copy is made by an apply. */
function* wouldAcceptNew(cluster: string, copy: Copy, observed: KubeObject): Program<boolean> {
  const options = { cluster, fieldManager: FIELD_MANAGER, dryRun: true, fieldValidation: 'Strict' }
  const rehearse = (seeds?: readonly string[]): Program<KubeObject> =>
    create(rehearsalBody(copy, observed, seeds), options)
  // An ignored field that the member insists on starts with the hub's value.
  const isCreated =
    acceptsCreate(yield* attempt(rehearse())) ||
    (copy.ignored !== undefined && acceptsCreate(yield* attempt(rehearse(copy.ignored))))
  return isCreated && permitsPatches(yield* attempt(patch(copy.content, {}, options)))
}

/** What becomes of an update that a member cannot make. Undefined unless its source was made again. */
export function* considerReplacing(
  goal: Goal,
  write: MemberWrite,
  failure: WriteFailure,
): Program<WriteFailure | undefined> {
  const { type, copy, observed } = write
  if (type !== 'update' || !copy || !observed || !isRemade(yield* readSource(goal, write), write))
    return undefined
  if (isIrreplaceable(write)) return { ...failure, problem: notReplaced(failure.problem) }
  const accepted = yield* wouldAcceptNew(goal.member.name, copy, observed)
  return accepted ? { problem: replacing(write), passing: true, replaceable: true } : failure
}

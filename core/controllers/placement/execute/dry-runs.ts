import * as E from 'fp-ts/lib/Either.js'
import type { RequestError } from '../../../objects/errors/request.js'
import type { KubeObject } from '../../../objects/object.js'
import { apply, patch } from '../../../programs/client.js'
import { attempt, type Program, ProgramFailure } from '../../../programs/program.js'
import type { FieldPath } from '../../../sync/fields/steps.js'
import { FIELD_MANAGER } from '../../../sync/marks.js'
import { type ForeignField, mergeOver, trialPatch } from '../../../sync/takeover/merge.js'
import {
  emptiedIn,
  mayBeObstructed,
  repeatsNodePort,
  sparing,
  suspectSets,
} from '../../../sync/takeover/obstructions.js'

/** For one write. Each field in the way costs two or three. */
const MAX_DRY_RUNS = 80

type Trial<A> = (set: readonly A[]) => Program<boolean>

/** A body whose list item lacks its key is answered with a 500. */
export const isBodyRefused = ({ _tag, message }: RequestError): boolean =>
  _tag === 'Refused' || message.includes('failed to create typed patch object') || repeatsNodePort(message)

/** The server's objection to a dry run. A failure that says nothing about the body ends the search. */
function* objectionTo(dryRun: Program<unknown>): Program<RequestError | undefined> {
  const result = yield* attempt(dryRun)
  if (E.isRight(result)) return undefined
  if (isBodyRefused(result.left)) return result.left
  throw new ProgramFailure(result.left)
}

function* isAccepted(dryRun: Program<unknown>): Program<boolean> {
  return !(yield* objectionTo(dryRun))
}

function* isAcceptedWithin(budget: { left: number }, dryRun: Program<unknown>): Program<boolean> {
  return --budget.left >= 0 && (yield* isAccepted(dryRun))
}

/** Of a set that passes, where the empty one does not, a part that passes and has nothing to spare. */
function* leastPart<A>(set: readonly A[], passes: Trial<A>, doubted = set): Program<readonly A[]> {
  const rest = set.filter((each) => !doubted.includes(each))
  if (rest.length > 0 && (yield* passes(rest))) return rest
  if (doubted.length <= 1) return set
  const middle = Math.ceil(doubted.length / 2)
  return yield* leastPart(
    yield* leastPart(set, passes, doubted.slice(0, middle)),
    passes,
    doubted.slice(middle),
  )
}

/** The least of these fields, and the least of each, whose removal passes. Empty if none does. */
function* leastRemoval(
  fields: readonly ForeignField[],
  complaint: string,
  passes: Trial<ForeignField>,
): Program<readonly ForeignField[]> {
  for (const suspects of suspectSets(fields, complaint)) {
    if (!(yield* passes(suspects))) continue
    const least = yield* leastPart(suspects, passes)
    let removed = least
    for (const field of least) {
      const rest = removed.filter((other) => other !== field)
      const parts = yield* leastRemoval(field.parts, complaint, (set) => passes([...rest, ...set]))
      if (parts.length > 0) removed = [...rest, ...parts]
    }
    return removed
  }
  return []
}

/** An object without `managedFields` gets them with its first apply, and they tell its lists' keys. */
export function* withManagedFields(cluster: string, observed: KubeObject): Program<KubeObject> {
  const { apiVersion, kind, metadata } = observed
  if (metadata.managedFields?.length) return observed
  const { name, namespace, uid, resourceVersion } = metadata
  const nothing = { apiVersion, kind, metadata: { name, namespace, uid, resourceVersion } }
  const tried = yield* attempt(apply(nothing, { cluster, fieldManager: FIELD_MANAGER, dryRun: true }))
  return E.isRight(tried) ? tried.right : observed
}

/** The fields of others that make the apply of a body invalid. Empty if no removal is proven to help. */
export function* findObstructions(
  cluster: string,
  body: KubeObject,
  observed: KubeObject,
  spared: readonly FieldPath[],
  refusal: RequestError,
): Program<readonly ForeignField[]> {
  const merged = mergeOver(body, observed)
  const foreign = sparing(merged.foreign, spared)
  const emptied = emptiedIn(foreign, refusal.message)
  if (emptied.length > 0) return emptied
  const options = { cluster, fieldManager: FIELD_MANAGER, dryRun: true, patchType: 'json' } as const
  const tryWithout = (removed: readonly ForeignField[]): Program<KubeObject> =>
    patch(observed, trialPatch(merged, observed, removed), options)
  // This shows that the merge was foreseen well enough, and names list items by their places in it.
  const objection = foreign.length > 0 ? yield* objectionTo(tryWithout([])) : undefined
  if (!objection || !mayBeObstructed(objection)) return []
  const budget = { left: MAX_DRY_RUNS - 1 }
  const removal = yield* leastRemoval(foreign, objection.message, (removed) =>
    isAcceptedWithin(budget, tryWithout(removed)),
  )
  return budget.left >= 0 ? removal : []
}

/** The ignored fields without which a member refuses the object, such as an image. Empty if they do not help. */
export function* findSeeds(
  cluster: string,
  pointers: readonly string[],
  bodyWith: (seeds: readonly string[]) => KubeObject,
): Program<readonly string[]> {
  const passes: Trial<string> = (seeds) =>
    isAccepted(apply(bodyWith(seeds), { cluster, fieldManager: FIELD_MANAGER, dryRun: true }))
  return (yield* passes(pointers)) && !(yield* passes([])) ? yield* leastPart(pointers, passes) : []
}

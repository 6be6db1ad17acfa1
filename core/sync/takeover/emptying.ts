// An apply that takes the last field out of a custom resource's map leaves a null there, and one that takes the
// last item out of a list drops the list. The schema may refuse either, so a patch empties them first.

import type { RequestError } from '../../objects/errors/request.js'
import { type Fields, isContainer, isFields, own } from '../../objects/json/fields.js'
import { mergePatch } from '../../objects/json/merge-patch.js'
import type { KubeObject } from '../../objects/object.js'
import { enter, isPruned, ownersOf, type Place, rootPlace, stepsOfWanted } from '../fields/place.js'
import { hasChildren, stepsOfStored } from '../fields/steps.js'
import { DIGEST_ANNOTATION } from '../marks.js'
import { isControllerEntry } from '../our-entries.js'
import { blamedFor, NULL_COMPLAINT } from './obstructions.js'

function emptyingList(place: Place, wanted: readonly unknown[], present: readonly unknown[]): unknown {
  const steps = stepsOfStored(ownersOf(place), present)
  if (wanted.length === 0)
    return steps.every((step, i) => isPruned(enter(place, step), present[i])) ? [] : undefined
  const wantedSteps = stepsOfWanted(place, steps, wanted)
  const patches = steps.map((step, i) =>
    emptying(enter(place, step), wanted[wantedSteps.indexOf(step)], present[i]),
  )
  // A merge patch can only send a list whole.
  return patches.some(Boolean) ? present.map((item, i) => mergePatch(item, patches[i] ?? {})) : undefined
}

function emptyingMap(place: Place, wanted: Fields, present: Fields): Fields | undefined {
  const isEmptied = Object.keys(wanted).length === 0
  const entries = Object.entries(present).flatMap(([key, value]): [string, unknown][] => {
    const within = enter(place, `f:${key}`)
    const patch = isEmptied && isPruned(within, value) ? null : emptying(within, own(wanted, key), value)
    return patch === undefined ? [] : [[key, patch]]
  })
  return entries.length > 0 ? Object.fromEntries(entries) : undefined
}

function emptying(place: Place, wanted: unknown, present: unknown): unknown {
  if (!hasChildren(place.ours)) return undefined
  if (Array.isArray(wanted) && Array.isArray(present)) return emptyingList(place, wanted, present)
  return isFields(wanted) && isFields(present) ? emptyingMap(place, wanted, present) : undefined
}

/** One that holds a value cannot have gone missing in the merge, so a complaint about it has another cause. */
const isHollow = (value: unknown): boolean =>
  isContainer(value) && Object.values(value).every((each) => each === null || isHollow(each))

/** Whether the server misses a map or list that the body has, empty. */
const missesWhatIsSent = (body: KubeObject, { message }: RequestError): boolean =>
  [NULL_COMPLAINT, /\S+: Required value/g]
    .flatMap((complaint) => blamedFor(complaint, message))
    .some((keys) =>
      isHollow(
        keys.reduce(
          (value: unknown, key) => (isContainer(value) ? own(value as Fields, key) : undefined),
          body,
        ),
      ),
    )

/** A merge patch that removes our own fields from what the body has empty. Undefined if that would not help. */
export function emptyingPatch(
  body: KubeObject,
  observed: KubeObject,
  refusal: RequestError,
): Fields | undefined {
  if (!missesWhatIsSent(body, refusal)) return undefined
  const { metadata, ...content } = body
  const entries = observed.metadata.managedFields ?? []
  const patch = emptyingMap(rootPlace(entries, entries.find(isControllerEntry)), content, observed)
  const { uid, resourceVersion } = metadata
  // Until the apply lands, the copy is of neither revision.
  return patch && { ...patch, metadata: { uid, resourceVersion, annotations: { [DIGEST_ANNOTATION]: null } } }
}

import * as E from 'fp-ts/lib/Either.js'
import type { RequestError } from '../../../objects/errors/request.js'
import { jsonEqual, own } from '../../../objects/json/fields.js'
import { omit } from '../../../objects/json/omit.js'
import { describeRef, type KubeObject } from '../../../objects/object.js'
import type { MemberWrite } from '../../../placement/what-to-write/member-write.js'
import { PATIENCE_MS } from '../../../placement/when-to-retry/retries.js'
import { apply, get, patch, type WriteOptions } from '../../../programs/client.js'
import { attempt, log, type Program, ProgramFailure } from '../../../programs/program.js'
import { type Copy, createBody, tailor, updateBody, withSource } from '../../../sync/copy.js'
import { editFingerprint } from '../../../sync/difference.js'
import { describePath } from '../../../sync/fields/steps.js'
import { ADOPTING_ANNOTATION, FIELD_MANAGER, SOURCE_ANNOTATION, withAnnotation } from '../../../sync/marks.js'
import { adoptionPatch, awaitsAdoptionPatch, needsAdoption } from '../../../sync/takeover/adoption.js'
import { emptyingPatch } from '../../../sync/takeover/emptying.js'
import { mayBeObstructed, seizurePatch } from '../../../sync/takeover/obstructions.js'
import { findObstructions, findSeeds, isBodyRefused, withManagedFields } from './dry-runs.js'

type CopyWrite = MemberWrite & { readonly copy: Copy }

/** A workload's controller answers an apply with a status at once, which outdates the patch's guard. */
const ADOPTION_PATCH_TRIES = 3

export const asUs = (cluster: string): WriteOptions => ({
  cluster,
  fieldManager: FIELD_MANAGER,
  patienceMs: PATIENCE_MS,
})

/** An edit can make a copy differ and take no field from us, as by changing a default that we left out. */
const isEditedSince = (applied: KubeObject, current: KubeObject): boolean =>
  editFingerprint(current) !== editFingerprint(applied) ||
  !jsonEqual(omit(current, ['metadata', 'status']), omit(applied, ['metadata', 'status']))

function* finishAdoption(cluster: string, applied: KubeObject): Program<KubeObject> {
  for (let tries = 1, object = applied; ; tries++) {
    const patched = yield* attempt(patch(object, adoptionPatch(object), asUs(cluster)))
    if (E.isRight(patched)) return patched.right
    const isRetried = patched.left._tag === 'Conflict' && tries < ADOPTION_PATCH_TRIES
    const current = isRetried ? yield* get(object, { cluster, live: true }) : undefined
    // An edit since the apply is for the next pass to judge.
    if (!current || isEditedSince(applied, current)) throw new ProgramFailure(patched.left)
    object = current
  }
}

/** Applies a body once more, having made ours the fields that were in its way. Undefined if none were. */
function* applyOverObstructions(
  cluster: string,
  copy: Copy,
  body: KubeObject,
  observed: KubeObject,
  refusal: RequestError,
): Program<KubeObject | undefined> {
  const tracked = yield* withManagedFields(cluster, observed)
  const fields = yield* findObstructions(cluster, body, tracked, tailor(copy, tracked).spared ?? [], refusal)
  if (fields.length === 0) return undefined
  const { resourceVersion } = (yield* patch(observed, seizurePatch(body, tracked, fields), asUs(cluster)))
    .metadata
  const paths = fields.map(({ path }) => describePath(path)).join(', ')
  yield* log(
    'info',
    `removing ${paths} from ${describeRef(body)} in ${cluster}, where the copy would be invalid`,
  )
  return yield* apply({ ...body, metadata: { ...body.metadata, resourceVersion } }, asUs(cluster))
}

/** The write's body, made again for the object as it now is. */
function bodyOf({ copy, object, observed }: CopyWrite, seeds?: readonly string[]): KubeObject {
  const source = own(object.metadata.annotations, SOURCE_ANNOTATION)
  const body = withSource(observed ? updateBody(copy, observed, seeds) : createBody(copy, seeds), source)
  return observed && needsAdoption(observed)
    ? withAnnotation(body, ADOPTING_ANNOTATION, observed.metadata.uid ?? '')
    : body
}

function* applyAfterRefusal(cluster: string, write: CopyWrite, refusal: RequestError): Program<KubeObject> {
  const { copy, observed } = write
  const bodyWith = (seeds?: readonly string[]): KubeObject => bodyOf(write, seeds)
  const body = bodyWith()
  // Without `managedFields` every map and list passed for atomic, so the body carried more of the member's than it must.
  if (copy.ignored && observed && isBodyRefused(refusal)) {
    const tracked = { ...write, observed: yield* withManagedFields(cluster, observed) }
    if (!jsonEqual(bodyOf(tracked), body)) return yield* sendCopy(cluster, tracked, bodyOf(tracked))
  }
  const emptying = observed && emptyingPatch(body, observed, refusal)
  if (emptying) {
    const emptied = { ...write, observed: yield* patch(observed, emptying, asUs(cluster)) }
    return yield* apply(bodyOf(emptied), asUs(cluster))
  }
  if (copy.ignored && isBodyRefused(refusal) && !jsonEqual(body, bodyWith(copy.ignored))) {
    const seeds = yield* findSeeds(cluster, copy.ignored, bodyWith)
    if (seeds.length > 0) return yield* apply(bodyWith(seeds), asUs(cluster))
  }
  const applied =
    observed &&
    mayBeObstructed(refusal) &&
    (yield* applyOverObstructions(cluster, copy, body, observed, refusal))
  if (applied) return applied
  throw new ProgramFailure(refusal)
}

function* sendCopy(cluster: string, write: CopyWrite, body: KubeObject): Program<KubeObject> {
  const sent = yield* attempt(apply(body, asUs(cluster)))
  return E.isRight(sent) ? sent.right : yield* applyAfterRefusal(cluster, write, sent.left)
}

function* updateCopy(cluster: string, write: CopyWrite, found: KubeObject): Program<KubeObject> {
  // An interrupted adoption is finished first, or what the hub has dropped since would stay with the others.
  const observed = awaitsAdoptionPatch(found) ? yield* finishAdoption(cluster, found) : found
  const current = { ...write, observed }
  const adopts = needsAdoption(observed)
  const applied = yield* sendCopy(
    cluster,
    current,
    !adopts && observed === found ? write.object : bodyOf(current),
  )
  if (!adopts || !awaitsAdoptionPatch(applied)) return applied
  const finished = yield* attempt(finishAdoption(cluster, applied))
  if (E.isRight(finished)) return finished.right
  // An edit came in between. The apply has been made all the same, and the next pass finishes the adoption.
  if (finished.left._tag === 'Conflict') return applied
  throw new ProgramFailure(finished.left)
}

const hasCopy = (write: MemberWrite): write is CopyWrite => write.copy !== undefined

/** Sends a create or an update. If nothing helps, it fails with the error of the apply itself. */
export function applyCopy(cluster: string, write: MemberWrite): Program<KubeObject> {
  const { object, observed } = write
  if (!hasCopy(write)) return apply(object, asUs(cluster))
  if (!observed) return sendCopy(cluster, write, object)
  return write.type === 'create'
    ? sendCopy(cluster, { ...write, observed: undefined }, object)
    : updateCopy(cluster, write, observed)
}

import { isFields, jsonEqual } from '../../../../core/objects/json/fields.js'
import { groupKind, identityOf, type KubeObject, refOf } from '../../../../core/objects/object.js'
import { encodeBase64 } from '../../../../core/objects/text/base64.js'
import { isAutoscaler, isWorkload } from '../model/ledger.js'
import { labelOf, markedOwner } from '../model/marks.js'
import { contains, contentOf, differingPaths, overlap, type Path, valueUnder } from '../model/paths.js'
import type { Placement } from '../model/placement.js'
import { withoutRepeats } from '../model/repeats.js'
import type { StoredRevision } from '../model/revisions.js'
import { ignoredPathsOf, type Member, overridden } from '../model/shape.js'
import type { Chronicle } from '../past/chronicle.js'

/** A stretch of time, up to the next one's start or to now. */
interface Spell<A> {
  readonly fromMs: number
  readonly value: A
}

/** What a member has held under an object's name since then, the oldest first. */
export function spellsOf(
  chronicle: Chronicle,
  member: string,
  object: KubeObject,
  sinceMs: number,
): Spell<KubeObject | undefined>[] {
  const identity = identityOf(object)
  const changes = chronicle.past.changes(`${member} ${identity}`, sinceMs)
  // The member may have ceased to serve the version.
  const present =
    chronicle.fleet.get(refOf(object), { cluster: member }) ??
    chronicle.copiesIn(member).find((copy) => identityOf(copy) === identity)
  const values = [...changes.map(({ before }) => before), present]
  return values.map((value, i) => ({ fromMs: changes[i - 1]?.atMs ?? sinceMs, value: value as KubeObject }))
}

/** Whether a webhook has kept the label off a copy at some time since then, so that no watch showed it. */
export const wasUnwatched = (
  chronicle: Chronicle,
  member: string,
  object: KubeObject,
  sinceMs: number,
): boolean =>
  chronicle.webhooksOf(member, object.kind).length > 0 &&
  spellsOf(chronicle, member, object, sinceMs).some(
    ({ value }) => value && markedOwner(value) && !labelOf(value, 'placed-by'),
  )

/** An override may give a Secret `stringData`, which a server stores as `data`. */
function stored(object: KubeObject): KubeObject {
  const { stringData, data, ...rest } = object
  if (groupKind(object) !== '/Secret' || !isFields(stringData)) return object
  const encoded = Object.entries(stringData).map(([key, text]) => [key, encodeBase64(String(text))])
  return { ...rest, data: { ...(data as object), ...Object.fromEntries(encoded) } }
}

/** An object as a revision and its overrides have it for a member. Undefined if it lacks it, or an override fails. */
export function versionFor(
  chronicle: Chronicle,
  placement: Placement,
  member: Member,
  [revision, identity]: readonly [StoredRevision | undefined, string],
): KubeObject | undefined {
  const resource = revision?.content()?.resources.get(identity)
  const version = resource && overridden(chronicle.withOverridesOf(placement, revision), member, resource)
  return version && stored(version)
}

/** Each server counts a DaemonSet's templates for itself. */
const TEMPLATE_COUNTER: Path = ['metadata', 'annotations', 'deprecated.daemonset.template.generation']

const COUNTS: readonly Path[] = ['replicas', 'minReplicas', 'maxReplicas'].map((field) => ['spec', field])

function likenesses(placement: Placement, copy: KubeObject, own: KubeObject, other: KubeObject): Path[] {
  const loose = [
    TEMPLATE_COUNTER,
    ...ignoredPathsOf(placement, own),
    ...(isWorkload(own) || isAutoscaler(own) ? COUNTS : []),
  ]
  return differingPaths(contentOf(own), contentOf(other)).filter((path) => {
    const [held, ours, theirs] = [stored(copy), own, other].map((each) => valueUnder(each, path))
    return (
      !loose.some((each) => overlap(each, path)) &&
      (theirs === undefined ? held === undefined : contains(held, theirs)) &&
      (ours === undefined || !contains(held, ours))
    )
  })
}

/** The fields in which a copy is like the other version, and unlike its own. Counts depend on more than the revision. */
export function tracesOf(placement: Placement, copy: KubeObject, own: KubeObject, other: KubeObject): Path[] {
  if (jsonEqual(own, other)) return []
  const applied = (version: KubeObject): KubeObject => withoutRepeats(version, [copy]) as KubeObject
  return likenesses(placement, copy, applied(own), applied(other))
}

export const differsAt = (left: unknown, right: unknown, path: Path): boolean =>
  !jsonEqual(valueUnder(left, path), valueUnder(right, path))

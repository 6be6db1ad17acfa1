import { isFields, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { isAlike } from '../model/counterparts.js'
import { membersOf, otherSetsIn, ourSetIn } from '../model/field-sets.js'
import { markedOwner } from '../model/marks.js'
import { type Path, valueUnder } from '../model/paths.js'
import { isTarget } from '../model/placement.js'
import { withoutRepeats } from '../model/repeats.js'
import { canHold, isUnchanged } from '../model/server.js'
import { ignoredPathsOf } from '../model/shape.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'

const inCommon = (wanted: unknown, item: unknown): number =>
  Object.entries(isFields(wanted) ? wanted : {}).filter(([key, x]) => jsonEqual(x, valueAt(item, key))).length

/** Where the member has put items in front, a whole item still follows the one before it, unless another is more like it. */
function shiftedIndex(
  wanted: readonly unknown[],
  held: readonly unknown[],
  index: number,
): number | undefined {
  const shift = held.findIndex((item) => jsonEqual(item, wanted[0]))
  const [own, found] = [wanted[index], held[index + shift]]
  if (index === 0 || shift < 1 || !isFields(own) || 'name' in own || !found) return undefined
  const isShifted = wanted.every((item, i) => i === index || jsonEqual(item, held[i + shift]))
  const rivals = held.filter((_, i) => i < shift || i >= shift + wanted.length)
  const isNoRival = (item: unknown): boolean =>
    inCommon(own, item) <= inCommon(own, found) && !wanted.some((each) => jsonEqual(each, item))
  return isShifted && rivals.every(isNoRival) ? index + shift : undefined
}

/** The index of the member's item for the hub's at that index, where no other could be meant. */
function certainIndex(
  wanted: readonly unknown[],
  held: readonly unknown[],
  index: number,
  rest: Path,
): number | undefined {
  // A port has a name too, but its number is its key.
  const key =
    ['containerPort', 'port'].find((each) => valueAt(wanted[index], each) && rest[0] !== each) ?? 'name'
  const name = valueAt(wanted[index], key)
  const only = (items: readonly unknown[], isIt: (item: unknown) => boolean): number | undefined =>
    items.filter(isIt).length === 1 ? items.findIndex(isIt) : undefined
  if (name !== undefined && rest[0] !== key) {
    const isNamed = (item: unknown): boolean => valueAt(item, key) === name
    return only(wanted, isNamed) === undefined ? undefined : only(held, isNamed)
  }
  const isRestInPlace = wanted.every((item, i) => i === index || jsonEqual(item, held[i]))
  if (isRestInPlace && held.length === Math.max(wanted.length, index + 1) && index <= wanted.length) {
    const isRepeat = wanted.some((item, i) => i !== index && jsonEqual(item, held[index]))
    const isRenamed = name !== undefined && !isAlike(wanted[index], held[index], rest)
    return isRepeat || isRenamed ? undefined : index
  }
  if (rest.length === 0) return shiftedIndex(wanted, held, index)
  const isLikeIt = (item: unknown): boolean => index < wanted.length && isAlike(wanted[index], item, rest)
  const found = index < held.length && isLikeIt(held[index]) ? index : only(held, isLikeIt)
  const isMutual = found !== undefined && only(wanted, (each) => isAlike(each, held[found], rest)) === index
  return isMutual ? found : undefined
}

/** Where the member has what the hub has at that path. */
function certainPath(wanted: unknown, held: unknown, [step, ...rest]: Path): Path | undefined {
  if (step === undefined) return []
  if (wanted === undefined) return undefined
  const key = Array.isArray(wanted)
    ? certainIndex(wanted, Array.isArray(held) ? held : [], Number(step), rest)?.toString()
    : step
  if (key === undefined) return undefined
  const below = certainPath(valueUnder(wanted, [step]), valueUnder(held, [key]), rest)
  return below && [key, ...below]
}

/** Several whole items of one list that are the member's own keep its order. */
function isReordered(
  wanted: KubeObject,
  paths: readonly Path[],
  before: KubeObject,
  after: KubeObject,
): boolean {
  const list = paths[0]?.slice(0, -1) ?? []
  const [ours, was, is] = [wanted, before, after].map((object) => valueUnder(object, list))
  if (!Array.isArray(ours) || !Array.isArray(was) || !Array.isArray(is)) return false
  const isItem = (path: Path): boolean =>
    jsonEqual(path.slice(0, -1), list) && Number(path.at(-1)) < ours.length
  const positions = is
    .filter((item) => !ours.some((each) => jsonEqual(each, item)))
    .map((item) => was.findIndex((each) => jsonEqual(each, item)))
    .filter((position) => position >= 0)
  return paths.every(isItem) && positions.some((position, i) => position < (positions[i - 1] ?? 0))
}

/** An index past the hub's items is as far past those of a copy, in which repeated ones are merged. */
function pastRepeats(wanted: KubeObject, path: Path): readonly [unknown, Path] {
  const [list, index] = [path.slice(0, -1), Number(path.at(-1))]
  const items = valueUnder(wanted, list)
  if (!Array.isArray(items) || !(index >= items.length)) return [wanted, path]
  const merged = withoutRepeats(wanted, [])
  const lost = items.length - (valueUnder(merged, list) as unknown[]).length
  return [merged, [...list, String(index - lost)]]
}

/** Another manager's write rounds the large integers in our record, which then stands for their neighbours too. */
const rounded = (member: string): string => member.replace(/\d{16,}/g, (digits) => String(Number(digits)))

/** To share a value with the member's manager would keep that from changing or dropping it by an apply. */
function isClaimed(before: KubeObject, after: KubeObject, path: Path): boolean {
  const within = `${path.map((key) => `f:${key}`).join('\n')}\n`
  const had = membersOf(ourSetIn(before)).map(rounded)
  const theirs = otherSetsIn(before).flatMap((set) => membersOf(set))
  return (
    had.length > 0 &&
    membersOf(ourSetIn(after)).some(
      (member) => member.startsWith(within) && theirs.includes(member) && !had.includes(rounded(member)),
    )
  )
}

/** An ignored value in a list stays with its item, however the hub or the member has moved that. */
export const ownValuesStay: BuiltInInvariant = placementInvariant('own-values-stay', (chronicle) =>
  onOurWrites('members', ({ cluster, before, after, request }) => {
    const owner = after && markedOwner(after)
    if (!before || !after || owner === undefined || request.patchType !== 'apply' || request.mutations)
      return undefined
    const [placement, ...earlier] = chronicle.statesOf(owner)
    if (!placement?.spec.ignoreFields || placement.spec.rollout) return undefined
    if (earlier.some((state) => !jsonEqual(state?.spec, placement.spec))) return undefined
    const wanted = chronicle.revisionToRun(placement)?.content()?.resources.get(identityOf(after))
    if (!wanted || placement.spec.overrides?.some(({ target }) => isTarget(target, wanted))) return undefined
    const paths = ignoredPathsOf(placement, wanted)
    const [path] = paths
    if (!path) return undefined
    if (paths.length > 1)
      return isReordered(wanted, paths, before, after)
        ? `the member's own items of ${describeRef(after)} in ${cluster} were put in another order`
        : undefined
    if (isClaimed(before, after, path))
      return `a part of /${path.join('/')} of ${describeRef(after)} in ${cluster} was claimed, although it is the member's own`
    const [content, place] = pastRepeats(wanted, path)
    const [was, is] = [before, after].map((copy) => certainPath(content, copy, place))
    const [old, stored] = [was && valueUnder(before, was), is && valueUnder(after, is)]
    if (old === undefined || isUnchanged(old, stored)) return undefined
    // A value goes that cannot stand beside the hub's, as a node port cannot in a Service of type ClusterIP.
    return is && stored === undefined && !canHold(chronicle.fleet.server(cluster), after, is, old)
      ? undefined
      : `/${path.join('/')} of ${describeRef(after)} in ${cluster} was written, although it is the member's own`
  }),
)

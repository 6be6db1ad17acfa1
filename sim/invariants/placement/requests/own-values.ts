import { jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, identityOf } from '../../../../core/objects/object.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { isAlike } from '../model/counterparts.js'
import { markedOwner } from '../model/marks.js'
import { type Path, valueUnder } from '../model/paths.js'
import { isTarget } from '../model/placement.js'
import { ignoredPathsOf } from '../model/shape.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'

const NO_ITEM = Symbol('no item')

/** The member's item for the hub's at that index, where no other could be meant. */
function certainItem(
  wanted: readonly unknown[],
  held: readonly unknown[],
  index: number,
  rest: Path,
): unknown {
  // A port has a name too, but its number is its key.
  const key =
    ['containerPort', 'port'].find((each) => valueAt(wanted[index], each) && rest[0] !== each) ?? 'name'
  const name = valueAt(wanted[index], key)
  const only = (items: readonly unknown[], isIt: (item: unknown) => boolean): unknown => {
    const found = items.filter(isIt)
    return found.length === 1 ? found[0] : NO_ITEM
  }
  if (name !== undefined && rest[0] !== key) {
    const isNamed = (item: unknown): boolean => valueAt(item, key) === name
    return only(wanted, isNamed) === NO_ITEM ? NO_ITEM : only(held, isNamed)
  }
  const isRestInPlace = wanted.every((item, i) => i === index || jsonEqual(item, held[i]))
  if (isRestInPlace && held.length === Math.max(wanted.length, index + 1) && index <= wanted.length) {
    const isRepeat = wanted.some((item, i) => i !== index && jsonEqual(item, held[index]))
    const isRenamed = name !== undefined && !isAlike(wanted[index], held[index], rest)
    return isRepeat || isRenamed ? NO_ITEM : held[index]
  }
  if (index >= wanted.length) return NO_ITEM
  const item = only(held, (each) => isAlike(wanted[index], each, rest))
  return item !== NO_ITEM && only(wanted, (each) => isAlike(each, item, rest)) !== NO_ITEM ? item : NO_ITEM
}

function certainValue(wanted: unknown, held: unknown, [step, ...rest]: Path): unknown {
  if (step === undefined || held === NO_ITEM) return held
  if (wanted === undefined) return NO_ITEM
  const child = Array.isArray(wanted)
    ? certainItem(wanted, Array.isArray(held) ? held : [], Number(step), rest)
    : valueAt(held, step)
  return certainValue(valueUnder(wanted, [step]), child, rest)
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
    const old = path && paths.length === 1 ? certainValue(wanted, before, path) : undefined
    if (!path || old === undefined || old === NO_ITEM) return undefined
    return jsonEqual(certainValue(wanted, after, path), old)
      ? undefined
      : `/${path.join('/')} of ${describeRef(after)} in ${cluster} was written, although it is the member's own`
  }),
)

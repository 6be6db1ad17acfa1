import { valueAt } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { contains, overlap, type Path, valueUnder, withValue } from './paths.js'

/** Whether an item is the wanted one but for what lies under these steps. */
export const isAlike = (wanted: unknown, item: unknown, rest: Path): boolean =>
  rest.length > 0 && contains(item, withValue(wanted, rest, undefined))

/**
 * The member's item for the wanted one at this index: the one of its name, or the only one that looks like
 * it, or in a list of the same length the one in its place.
 */
function itemFor(wanted: readonly unknown[], held: readonly unknown[], index: number, rest: Path): unknown {
  const name = valueAt(wanted[index], 'name')
  if (name !== undefined) return held.find((each) => valueAt(each, 'name') === name)
  const alike = held.filter((each) => isAlike(wanted[index], each, rest))
  if (alike.length === 1) return alike[0]
  return held.length === wanted.length ? held[index] : undefined
}

/** What the member has where the wanted object has that path. */
export function counterpartOf(wanted: unknown, held: unknown, [step, ...rest]: Path): unknown {
  if (step === undefined) return held
  const other =
    Array.isArray(held) && Array.isArray(wanted)
      ? itemFor(wanted, held, Number(step), rest)
      : valueAt(held, step)
  return counterpartOf(valueUnder(wanted, [step]), other, rest)
}

/**
 * The path as far as the rules tell what it means on a member. They do not for several unnamed items of one list, nor
 * for a whole item whose name the member does not have.
 */
export function tellablePart(content: KubeObject, held: unknown, path: Path, all: readonly Path[]): Path {
  const depth = path.findIndex((step, i) => {
    const list = valueUnder(content, path.slice(0, i))
    if (!Array.isArray(list)) return false
    if (valueUnder(list, [step, 'name']) !== undefined)
      return (
        i === path.length - 1 &&
        counterpartOf(content, held, path) === undefined &&
        counterpartOf(content, held, path.slice(0, i)) !== undefined
      )
    return (
      Number(step) >= list.length || all.some((other) => other !== path && overlap(other, path.slice(0, i)))
    )
  })
  return depth < 0 ? path : path.slice(0, depth)
}

import { isFields, jsonEqual, valueAt } from '../../objects/json/fields.js'
import { holdsValues } from '../fields/values.js'

const HOLDS_ALL = 1000
const SAME_NAME = 2000

/** Zero for items that have nothing in common, or have different names. */
function likeness(wanted: unknown, present: unknown): number {
  const name = valueAt(wanted, 'name')
  if (name !== undefined) return name === valueAt(present, 'name') ? SAME_NAME + shared(wanted, present) : 0
  return shared(wanted, present) + (holdsValues(present, wanted) ? HOLDS_ALL : 0)
}

const shared = (wanted: unknown, present: unknown): number =>
  Object.entries(isFields(wanted) ? wanted : {}).filter(([key, x]) => jsonEqual(x, valueAt(present, key)))
    .length

/**
 * Which of a member's items stands for each of the hub's, in a list without keys. The member may have
 * reordered it, or put items in. `wanted` lacks what is ignored, and is undefined for an item ignored whole.
 * `unabridged` has the same items as the hub does.
 */
export function counterparts(
  wanted: readonly unknown[],
  present: readonly unknown[],
  unabridged: readonly unknown[],
): (number | undefined)[] {
  const found: (number | undefined)[] = wanted.map(() => undefined)
  const pairs = wanted.flatMap((item, from) =>
    item === undefined ? [] : present.map((other, to) => ({ from, to, likeness: likeness(item, other) })),
  )
  const shift = ({ from, to }: (typeof pairs)[number]): number => Math.abs(from - to)
  pairs.sort((left, right) => right.likeness - left.likeness || shift(left) - shift(right))
  for (const { from, to, likeness } of pairs) {
    const isEdited = from === to && isFields(wanted[from]) && valueAt(wanted[from], 'name') === undefined
    if ((likeness > 0 || isEdited) && found[from] === undefined && !found.includes(to)) found[from] = to
  }
  // An item that is ignored whole is known by its name, or else is one that the rest do not explain.
  let spare = present.length - wanted.filter((item) => item !== undefined).length
  wanted.forEach((item, from) => {
    if (item !== undefined) return
    const next = (found[from - 1] ?? from - 1) + 1
    const [best] = present
      .map((other, to) => ({ to, likeness: isFields(other) ? likeness(unabridged[from], other) : 0 }))
      .filter(({ to, likeness }) => !found.includes(to) && (likeness > 0 || to === next))
      .sort(
        (left, right) =>
          right.likeness - left.likeness || Math.abs(left.to - next) - Math.abs(right.to - next),
      )
    if (best && (spare-- > 0 || best.likeness >= SAME_NAME)) found[from] = best.to
  })
  // Such items are the member's own, and so is their order.
  const isOwn = (from: number): boolean => wanted[from] === undefined && found[from] !== undefined
  const own = found.filter((_, from) => isOwn(from)).sort((left = 0, right = 0) => left - right)
  return found.map((to, from) => (isOwn(from) ? own.shift() : to))
}

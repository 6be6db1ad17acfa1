import { isFields, valueAt } from '../../objects/json/fields.js'

/** What repeated items are merged by. A port has a name too, so its number comes first. */
const KEYS = ['containerPort', 'ip', 'uid', 'rule', 'name']

const keyOf = (item: unknown): string =>
  JSON.stringify(
    isFields(item) ? [KEYS.map((key) => item[key]).find(Boolean), item.protocol ?? 'TCP'] : [item],
  )

function stepsAfterMerging([step, ...rest]: readonly string[], before: unknown, after: unknown): string[] {
  if (step === undefined) return []
  if (!Array.isArray(before) || !Array.isArray(after))
    return [step, ...stepsAfterMerging(rest, valueAt(before, step), valueAt(after, step))]
  const index = Number(step)
  const merged = before.length - after.length
  if (merged === 0) return [step, ...stepsAfterMerging(rest, before[index], after[index])]
  const position = index < before.length ? after.map(keyOf).indexOf(keyOf(before[index])) : index - merged
  return [String(position), ...rest]
}

/** An index counts the hub's items. These pointers lead to the same items once repeated ones have been merged. */
export const pointersAfterMerging = (
  pointers: readonly string[],
  before: unknown,
  after: unknown,
): string[] =>
  pointers.map((pointer) => ['', ...stepsAfterMerging(pointer.split('/').slice(1), before, after)].join('/'))

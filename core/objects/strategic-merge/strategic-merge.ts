import * as E from 'fp-ts/lib/Either.js'
import type { PatchError } from '../json/json-patch.js'
import { type Fields, isFields, own, setOwn } from '../json/fields.js'
import { jsonTypeOf } from '../json/large-integer.js'
import { arrange, type Identify, positionsOf } from './list-order.js'

/** What a schema says about merging each key of a map. */
export type MergeRules = (key: string) => MergeRule | undefined

export interface MergeRule {
  /** `merge`, `replace` or `retainKeys`. */
  readonly patchStrategies?: readonly string[]
  readonly patchMergeKey?: string
  /** The rules of the value, or of each item of a list. */
  readonly within?: MergeRules
}

export interface StrategicPatchError extends PatchError {
  /** What kube-apiserver answers. Many mistakes in a patch get a 500 without a reason. */
  readonly status: 400 | 422 | 500
}

const SET_ORDER = '$setElementOrder/'
const DELETE_VALUES = '$deleteFromPrimitiveList/'

class Refusal extends Error {
  constructor(
    readonly status: StrategicPatchError['status'],
    message: string,
  ) {
    super(message)
  }
}

type List = readonly unknown[]

const directiveOf = (value: unknown): unknown => (isFields(value) ? value.$patch : undefined)

/** A part of the patch that has nothing to merge with: its nulls go, and so do maps with a directive. */
function asNewValue(value: unknown, nulls: 'drop' | 'keep' = 'drop'): unknown {
  if (Array.isArray(value)) return value.map((x) => asNewValue(x, nulls)).filter((x) => x !== undefined)
  if (!isFields(value)) return value
  if (value.$patch != null) return undefined
  const result: Record<string, unknown> = {}
  for (const key in value) {
    const child = value[key] === null && nulls === 'drop' ? undefined : asNewValue(value[key], nulls)
    if (child !== undefined) setOwn(result, key, child)
  }
  return result
}

function identifyBy(mergeKey: string | undefined): Identify {
  if (mergeKey === undefined) return (item) => item
  return (item) => {
    const identity = isFields(item) ? own(item, mergeKey) : undefined
    if (identity !== undefined) return identity
    throw new Refusal(500, `a list item does not contain declared merge key: ${mergeKey}`)
  }
}

function checkItemTypes(items: List): void {
  if (Array.isArray(items[0])) throw new Refusal(422, 'lists of lists are not supported')
  if (
    items.some((item) => item === null || Array.isArray(item) || jsonTypeOf(item) !== jsonTypeOf(items[0]))
  ) {
    throw new Refusal(500, 'list element types are not identical')
  }
}

function mergeKeyedItems(field: MergeRule, stored: List, patch: List): { items: List; survivors: List } {
  if (field.patchMergeKey === undefined) throw new Refusal(500, 'cannot merge lists without a merge key')
  const identify = identifyBy(field.patchMergeKey)
  const deleted = new Set(patch.filter((item) => directiveOf(item) === 'delete').map(identify))
  const plain = patch.filter((item) => directiveOf(item) === undefined)
  if (patch.some((item) => ![undefined, 'delete', 'replace'].includes(directiveOf(item) as string))) {
    throw new Refusal(500, 'unknown patch type in a list: $patch must be delete or replace')
  }
  if (patch.some((item) => directiveOf(item) === 'replace')) {
    return { items: arrange(plain, [], plain, identify), survivors: stored }
  }
  const survivors = stored.filter((item) => !deleted.has(identify(item)))
  const items = [...survivors]
  const positions = positionsOf(items, identify)
  for (const item of plain) {
    const position = positions.get(identify(item))
    if (position === undefined) positions.set(identify(item), items.push(item) - 1)
    else items[position] = mergeMaps(field.within, items[position] as Fields, item as Fields)
  }
  // To $setElementOrder, the real server shows new items in the slots that deleted ones left at the end.
  return { items: arrange(items, plain, survivors, identify), survivors: items.slice(0, stored.length) }
}

/** `survivors` is the stored order as `$setElementOrder` sees it afterwards. */
function mergeLists(
  field: MergeRule | undefined,
  stored: List,
  patch: List,
): { items: List; survivors: List } {
  if (!field?.patchStrategies?.includes('merge')) return { items: patch, survivors: stored }
  const all = [...stored, ...patch]
  checkItemTypes(all)
  if (isFields(all[0])) return mergeKeyedItems(field, stored, patch)
  return { items: arrange([...new Set(all)], patch, stored, (item) => item), survivors: stored }
}

function mergeInOrder(
  field: MergeRule | undefined,
  stored: unknown,
  patch: unknown,
  order: unknown,
): unknown {
  const isListOrAbsent = (value: unknown): value is List | undefined =>
    value === undefined || Array.isArray(value)
  if (!Array.isArray(order) || !isListOrAbsent(stored) || !isListOrAbsent(patch)) {
    throw new Refusal(500, '$setElementOrder needs a list, and applies only to a list')
  }
  const identify = identifyBy(field?.patchMergeKey)
  let position = 0
  for (const item of order.length > 0 ? (patch ?? []) : []) {
    const directive = directiveOf(item)
    if (directive === 'delete' || (directive !== undefined && position < order.length)) continue
    while (position < order.length && identify(order[position]) !== identify(item)) position++
    if (position++ < order.length) continue
    throw new Refusal(500, "the order in the patch list doesn't match the $setElementOrder list")
  }
  if (!stored) return patch && arrange(asNewValue(patch, 'keep') as List, order, [], identify)
  const { items, survivors } = patch ? mergeLists(field, stored, patch) : { items: stored, survivors: stored }
  return arrange(items, order, survivors, identify)
}

function mergeValues(field: MergeRule | undefined, stored: unknown, patch: unknown): unknown {
  if (patch === null) return undefined
  if (Array.isArray(stored) && Array.isArray(patch)) return mergeLists(field, stored, patch).items
  if (!isFields(stored) || !isFields(patch)) return asNewValue(patch)
  return field?.patchStrategies?.includes('replace') ? patch : mergeMaps(field?.within, stored, patch)
}

function withoutValues(stored: unknown, unwanted: unknown): unknown {
  if (unwanted === null) return undefined
  if (!Array.isArray(stored) || !Array.isArray(unwanted)) return stored
  checkItemTypes([...stored, ...unwanted])
  const values = new Set(unwanted)
  return stored.filter((item) => !values.has(item))
}

export const isListDirective = (key: string): boolean =>
  key.startsWith(SET_ORDER) || key.startsWith(DELETE_VALUES)

function retainedEntries(stored: Fields, retainKeys: unknown, patch: Fields): [string, unknown][] {
  if (retainKeys === undefined) return Object.entries(stored)
  if (!Array.isArray(retainKeys)) throw new Refusal(400, 'invalid patch format of retainKeys')
  const retained = new Set(retainKeys)
  if (Object.keys(patch).some((key) => patch[key] != null && !isListDirective(key) && !retained.has(key))) {
    throw new Refusal(400, 'invalid patch format of retainKeys')
  }
  return Object.entries(stored).filter(([key]) => retained.has(key))
}

function mergeMaps(rules: MergeRules | undefined, stored: Fields, { $patch, ...rest }: Fields): Fields {
  if ($patch === 'replace') return rest
  if ($patch === 'delete') return {}
  if ($patch !== undefined) throw new Refusal(500, 'unknown patch type: $patch must be delete or replace')
  const { $retainKeys, ...patch } = rest
  const result = new Map(retainedEntries(stored, $retainKeys, patch))
  const update = (key: string, change: (field: MergeRule | undefined, value: unknown) => unknown): void =>
    void result.set(key, change(rules?.(key), result.get(key)))
  const keys = Object.keys(patch).filter((key) => patch[key] !== undefined)
  for (const key of keys) {
    if (key.startsWith(SET_ORDER)) {
      const name = key.slice(SET_ORDER.length)
      update(name, (field, value) => mergeInOrder(field, value, own(patch, name), patch[key]))
    } else if (!isListDirective(key) && own(patch, SET_ORDER + key) === undefined) {
      update(key, (field, value) => mergeValues(field, value, patch[key]))
    }
  }
  for (const key of keys.filter((key) => key.startsWith(DELETE_VALUES))) {
    update(key.slice(DELETE_VALUES.length), (_, value) => withoutValues(value, patch[key]))
  }
  return Object.fromEntries([...result].filter(([, value]) => value !== undefined))
}

/** Applies a strategic merge patch. Directives in a list item that is new stay, as unknown fields. */
export function strategicMerge(
  rules: MergeRules,
  target: Fields,
  patch: unknown,
): E.Either<StrategicPatchError, Fields> {
  try {
    if (patch === null) return E.right(target)
    if (!isFields(patch)) throw new Refusal(400, 'a strategic merge patch is a map')
    return E.right(mergeMaps(rules, target, patch))
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    const { status, message } = error
    return E.left({ _tag: 'PatchError', malformed: status === 400, status, message })
  }
}

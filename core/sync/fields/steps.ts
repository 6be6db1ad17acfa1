import { type PathStep, renderPath } from '../../objects/errors/render.js'
import { type Fields, isFields, valueAt } from '../../objects/json/fields.js'
import { stringifyJson, withRoundedIntegers } from '../../objects/json/json-text.js'

// A field set, as in `managedFields`, is a tree of `f:name`, `k:{key fields}` and `v:value` steps. A node
// is itself in the set if it has no children, or has the step `.`.

/** The steps from an object's root to one of its fields or list items. */
export type FieldPath = readonly string[]

export function hasChildren(node: unknown): boolean {
  if (isFields(node)) for (const step in node) if (step !== '.') return true
  return false
}

/** The nodes that these field sets have at a path. */
export const nodesAt = (sets: readonly unknown[], ...path: FieldPath): Fields[] =>
  sets.map((set) => valueAt(set, ...path)).filter(isFields)

/**
 * Servers escape JSON in different ways, so steps are compared as values. They also round the large
 * integers in them whenever another manager writes, so both sides are compared rounded.
 */
export function parseStep(step: string): unknown {
  try {
    // eslint-disable-next-line json/keeps-digits -- rounding is what is wanted
    return JSON.parse(step.slice(2))
  } catch {
    return undefined
  }
}

const keyAt = (item: unknown, name: string): unknown => withRoundedIntegers(valueAt(item, name))

/** Equal for equal keys. Most are made of names and numbers, which need no JSON. */
function keyText(item: unknown, names: readonly string[]): string {
  let text = ''
  for (const name of names) {
    const value = keyAt(item, name)
    text +=
      typeof value === 'string'
        ? `${value.length}"${value}`
        : `${Number.isSafeInteger(value) ? value : stringifyJson(value ?? null)},`
  }
  return text
}

const agrees = (key: Fields, item: unknown): boolean =>
  Object.keys(key).every((name) => (keyAt(item, name) ?? key[name]) === key[name])

/**
 * Gives the step of each item of a list. A key may hold a default that the item lacks, such as a port's protocol, so
 * items that spell out their key choose first.
 */
export function itemStepFinder(owned: Fields): (items: readonly unknown[]) => (string | undefined)[] {
  const keys: (readonly [step: string, key: Fields])[] = []
  const names: string[] = []
  for (const step of Object.keys(owned)) {
    const key = step.startsWith('k:') ? parseStep(step) : undefined
    if (!isFields(key)) continue
    keys.push([step, key])
    for (const name of Object.keys(key)) if (!names.includes(name)) names.push(name)
  }
  const byText = new Map<string, string>()
  for (const [step, key] of keys) byText.set(keyText(key, names), step)
  return (items) => {
    const spelledOut = items.map((item) => byText.get(keyText(item, names)))
    if (!spelledOut.includes(undefined)) return spelledOut
    const free = new Map(keys)
    for (const step of spelledOut) if (step !== undefined) free.delete(step)
    return spelledOut.map((known, index) => {
      if (known !== undefined) return known
      for (const [step, key] of free) if (agrees(key, items[index]) && free.delete(step)) return step
      return undefined
    })
  }
}

export const setOf = (steps: readonly string[]): Fields => Object.fromEntries(steps.map((step) => [step, {}]))

/** The step by which any of a list's owners knows each item. An atomic list has none. */
export function stepsAmong(owners: readonly Fields[], items: readonly unknown[]): (string | undefined)[] {
  const steps = owners.flatMap(Object.keys)
  const values = new Map(steps.filter((x) => x.startsWith('v:')).map((x) => [stringifyJson(parseStep(x)), x]))
  if (values.size > 0) return items.map((item) => values.get(stringifyJson(withRoundedIntegers(item))))
  return itemStepFinder(setOf(steps))(items)
}

/** The fields that make up an item's key. */
export const keyNames = (step = ''): string[] => {
  const key = step.startsWith('k:') ? parseStep(step) : undefined
  return isFields(key) ? Object.keys(key) : []
}

/** The step of each stored item of a list that is not atomic, even one that nobody owns, such as a webhook's. */
export function stepsOfStored(owners: readonly Fields[], items: readonly unknown[]): string[] {
  const names = keyNames(owners.flatMap(Object.keys).find((step) => step.startsWith('k:')))
  return stepsAmong(owners, items).map((step, index) => {
    const key = (): Fields => Object.fromEntries(names.map((name) => [name, valueAt(items[index], name)]))
    return step ?? (names.length > 0 ? `k:${stringifyJson(key())}` : `v:${stringifyJson(items[index])}`)
  })
}

const quoted = (value: unknown): string =>
  typeof value === 'string' && /^[\w./-]+$/.test(value) ? value : stringifyJson(value)

function shownStep(step: string): PathStep {
  if (step.startsWith('f:')) return step.slice(2)
  const key = step.startsWith('k:') ? parseStep(step) : undefined
  if (!isFields(key)) return { item: step.slice(2) }
  return {
    item: Object.keys(key)
      .map((name) => `${name}=${quoted(key[name])}`)
      .join(),
  }
}

/** `spec.containers[name=c].image`. */
export const describePath = (path: FieldPath): string => renderPath(path.map(shownStep))

import { type Fields, isFields, jsonEqual, own, valueAt } from '../../objects/json/fields.js'
import { parseJson } from '../../objects/json/json-text.js'
import { omit } from '../../objects/json/omit.js'
import { amendMetadata, type KubeObject } from '../../objects/object.js'
import type { MergeRule, MergeRules } from '../../objects/strategic-merge/strategic-merge.js'
import { LAST_APPLIED } from '../../snapshots/clean.js'
import { mergeRulesOf } from '../what-to-hold/merge/merged.js'

type List = readonly unknown[]
type Entry = readonly [key: string, value: unknown]

/** One place in the manifest that was last applied, in the one to apply, and in the stored object. */
interface Sides<A> {
  readonly last: A
  readonly wanted: A
  readonly live: A
}

const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {})
const isEmpty = (value: object): boolean => Object.keys(value).length === 0

function keyedListEntries(
  name: string,
  rule: MergeRule,
  key: string,
  { last, wanted, live }: Sides<List>,
): Entry[] {
  const keyOf = (item: unknown): unknown => valueAt(item, key)
  const sharing = (items: List, item: unknown): List => items.filter((each) => keyOf(each) === keyOf(item))
  const changed = wanted.flatMap((item, index) => {
    // Two ports may share their number.
    const nth = sharing(wanted.slice(0, index), item).length
    const present = sharing(live, item)[nth]
    if (!isFields(present) || !isFields(item)) return [item]
    const patch = mapPatch(rule, { last: fieldsOf(sharing(last, item)[nth]), wanted: item, live: present })
    return isEmpty(patch) ? [] : [{ ...patch, [key]: keyOf(item) }]
  })
  const dropped = last.filter((item) => sharing(wanted, item).length === 0)
  const items = [...changed, ...dropped.map((item) => ({ $patch: 'delete', [key]: keyOf(item) }))]
  if (items.length === 0 && jsonEqual(wanted.map(keyOf), live.map(keyOf))) return []
  const order: Entry = [`$setElementOrder/${name}`, wanted.map((item) => ({ [key]: keyOf(item) }))]
  return items.length > 0 ? [order, [name, items]] : [order]
}

function entriesFor(name: string, rule: MergeRule, { last, wanted, live }: Sides<unknown>): Entry[] {
  if (wanted == null)
    return live !== undefined && (wanted === null || last !== undefined) ? [[name, null]] : []
  if (jsonEqual(wanted, live)) return []
  if (isFields(wanted) && isFields(live) && !rule.patchStrategies?.includes('replace')) {
    const patch = mapPatch(rule, { last: fieldsOf(last), wanted, live })
    return isEmpty(patch) ? [] : [[name, patch]]
  }
  if (!Array.isArray(wanted) || !Array.isArray(live) || rule.patchMergeKey === undefined)
    return [[name, wanted]]
  return keyedListEntries(name, rule, rule.patchMergeKey, {
    last: Array.isArray(last) ? last : [],
    wanted,
    live,
  })
}

function mapPatch({ within, patchStrategies }: MergeRule, { last, wanted, live }: Sides<Fields>): Fields {
  const entries = [...new Set([...Object.keys(wanted), ...Object.keys(last)])].flatMap((name) =>
    entriesFor(name, within?.(name) ?? {}, {
      last: own(last, name),
      wanted: own(wanted, name),
      live: own(live, name),
    }),
  )
  const retained = Object.keys(wanted).filter((name) => wanted[name] !== null)
  const retains =
    patchStrategies?.includes('retainKeys') &&
    retained.length > 0 &&
    (entries.length > 0 || Object.keys(live).some((name) => !retained.includes(name)))
  return Object.fromEntries(retains ? [['$retainKeys', retained], ...entries] : entries)
}

/** The manifest that `kubectl apply` recorded on the object. It throws if that is not JSON, as kubectl fails. */
export function lastApplied({ metadata }: KubeObject): Fields | undefined {
  const text = own(metadata.annotations, LAST_APPLIED)
  return text ? fieldsOf(parseJson(text)) : undefined
}

/**
 * The patch that `kubectl apply` would send, without its new record: what the manifest sets, and the removal
 * of what only the last one set. It is a strategic merge patch, or for a custom resource a JSON merge patch.
 */
export function applyPatch(manifest: KubeObject, live: KubeObject): Fields {
  const { annotations } = manifest.metadata
  // kubectl always writes its record, so it never removes the annotations as a whole.
  const wanted = isFields(annotations ?? {})
    ? amendMetadata(manifest, { annotations: omit(annotations, [LAST_APPLIED]) as typeof annotations })
    : manifest
  const within: MergeRules | undefined = mergeRulesOf(manifest)
  return mapPatch({ within }, { last: lastApplied(live) ?? {}, wanted, live })
}

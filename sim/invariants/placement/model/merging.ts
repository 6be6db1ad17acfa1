import * as E from 'fp-ts/lib/Either.js'
import { type Fields, isFields, own } from '../../../../core/objects/json/fields.js'
import { stringifyJson } from '../../../../core/objects/json/json-text.js'
import { mergePatch } from '../../../../core/objects/json/merge-patch.js'
import { groupKind, type KubeObject, type Labels } from '../../../../core/objects/object.js'
import { strategicMergePatch } from '../../../apiserver/patch/strategic.js'
import { builtInKinds } from '../../../apiserver/schema/built-in.js'

const OPENING = '${cluster.'
const SPELLING = /^(name|labels\.([a-z0-9]([-a-z0-9.]*[a-z0-9])?\/)?[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?)$/

/** Undefined if some placeholder in a value has no text. */
function filled(patch: unknown, textOf: (path: string) => string | undefined): unknown {
  let isWhole = true
  const fill = (text: string): string => {
    const [start, end] = [text.indexOf(OPENING), text.indexOf('}', text.indexOf(OPENING))]
    if (start < 0 || end < 0) return text
    const filling = textOf(text.slice(start + OPENING.length, end))
    isWhole &&= filling !== undefined
    return `${text.slice(0, start)}${filling}${fill(text.slice(end + 1))}`
  }
  const result = rewritten(patch, (_, value) => (typeof value === 'string' ? fill(value) : value))
  return isWhole ? result : undefined
}

/** A key for which `change` gives undefined is left out. */
function rewritten(value: unknown, change: (key: string, value: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => rewritten(change('', item), change))
  if (!isFields(value)) return value
  const entries = Object.entries(value).map(([key, child]) => [key, rewritten(change(key, child), change)])
  return Object.fromEntries(entries.filter(([, child]) => child !== undefined))
}

export const isWellSpelt = (merge: Fields = {}): boolean =>
  filled(merge, (path) => (SPELLING.test(path) ? '' : undefined)) !== undefined

const DIRECTIVE = /^\$(retainKeys$|setElementOrder\/|deleteFromPrimitiveList\/)/

const filledOn = (name: string, labels: Labels, merge: Fields): unknown =>
  filled(merge, (path) => (path === 'name' ? name : own(labels, path.replace('labels.', ''))))

const builtInKindOf = (object: KubeObject): (typeof builtInKinds)[number] | undefined =>
  builtInKinds.find((kind) => groupKind(kind) === groupKind(object))

/** The words in which a server would refuse the `merge` as a patch, if it would. */
export function refusalOfMerge(
  name: string,
  labels: Labels,
  object: KubeObject,
  merge: Fields,
): string | undefined {
  const [patch, builtIn] = [filledOn(name, labels, merge), builtInKindOf(object)]
  if (patch === undefined || !builtIn) return undefined
  const result = strategicMergePatch(builtIn.schema(), object, patch)
  return E.isLeft(result) ? result.left.message : undefined
}

/** What a `merge` override makes of an object on a member, by the server's own schema. Undefined if it fails. */
export function mergedOn(name: string, labels: Labels, object: KubeObject, merge: Fields): unknown {
  const patch = filledOn(name, labels, merge)
  if (patch === undefined) return undefined
  const builtIn = builtInKindOf(object)
  if (!builtIn) return mergePatch(object, patch)
  const result = strategicMergePatch(builtIn.schema(), object, patch)
  if (E.isLeft(result)) return undefined
  const directivesIn = (value: unknown): number => stringifyJson(value).split('"$patch":').length
  if (directivesIn(result.right) > directivesIn(object)) return undefined
  return rewritten(result.right, (key, value) =>
    key && (value === null || DIRECTIVE.test(key)) ? undefined : value,
  )
}

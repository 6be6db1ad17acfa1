import * as E from 'fp-ts/lib/Either.js'
import { type Fields, isContainer, isFields, own } from '../../../objects/json/fields.js'
import { mergePatch } from '../../../objects/json/merge-patch.js'
import { groupKind, type KubeObject } from '../../../objects/object.js'
import {
  isListDirective,
  type MergeRules,
  strategicMerge,
} from '../../../objects/strategic-merge/strategic-merge.js'
import { kindStructs, structRules } from './rules.generated.js'
import { isCustomResource } from '../../../objects/built-in-groups.js'

const rulesOf =
  (struct: string): MergeRules =>
  (key) => {
    const [within, patchStrategies, patchMergeKey] = own(own(structRules, struct), key) ?? []
    return { patchStrategies, patchMergeKey, within: within ? rulesOf(within) : undefined }
  }

/** Undefined for a custom resource, which takes JSON merge patches. */
export const mergeRulesOf = (object: KubeObject): MergeRules | undefined =>
  isCustomResource(object) ? undefined : rulesOf(own(kindStructs, groupKind(object)) ?? '')

const countDirectives = (value: unknown): number =>
  isContainer(value)
    ? Object.entries(value).reduce((sum, [key, x]) => sum + (key === '$patch' ? 1 : countDirectives(x)), 0)
    : 0

/** A server drops the nulls and directives that a merge leaves in new list items. An apply would be refused. */
function asDecoded(value: unknown, before: unknown): unknown {
  if (value === before) return value
  if (Array.isArray(value)) return value.map((item) => asDecoded(item, null))
  if (!isFields(value)) return value
  const entries = Object.entries(value).filter(
    ([key, child]) => child !== null && key !== '$retainKeys' && !isListDirective(key),
  )
  const earlier = isFields(before) ? before : undefined
  return Object.fromEntries(entries.map(([key, child]) => [key, asDecoded(child, own(earlier, key))]))
}

/** What `kubectl patch` makes of an object, or why the patch does not fit it. */
export function merged(object: KubeObject, patch: Fields): E.Either<string, unknown> {
  const rules = mergeRulesOf(object)
  if (!rules) return E.right(mergePatch(object, patch))
  const result = strategicMerge(rules, object, patch)
  if (E.isLeft(result)) return E.left(result.left.message)
  // A server would drop the directive and so add the very item that was to be deleted.
  return countDirectives(result.right) > countDirectives(object)
    ? E.left('$patch stands in a list that is replaced whole, or in an item that is new')
    : E.right(asDecoded(result.right, object))
}

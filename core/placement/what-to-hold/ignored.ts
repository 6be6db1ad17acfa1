import { compareText } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { isEverCopied } from '../api/pointers.js'
import type { IgnoredFields } from '../api/spec.js'
import { targets } from './overrides.js'

/** The pointers to an object's fields that are each member's own. Their order in the spec changes no digest. */
export function ignoredIn(
  resource: KubeObject,
  rules: readonly IgnoredFields[],
): readonly string[] | undefined {
  const pointers = rules.flatMap((rule) => (targets(rule, resource) ? rule.paths.filter(isEverCopied) : []))
  return pointers.length > 0 ? [...new Set(pointers)].sort(compareText) : undefined
}

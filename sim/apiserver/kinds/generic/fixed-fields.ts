import { jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { type FieldError, NO_ERRORS, immutable } from '../../contract/field-error.js'
import type { KindRules } from '../../contract/kind-rules.js'

/** A validation that refuses an update of any of these dotted paths. */
export const fixedFields =
  (
    paths: readonly string[],
    refuse: (path: string, value: unknown) => FieldError = immutable,
  ): NonNullable<KindRules['validate']> =>
  (object, { old }) => {
    if (!old) return NO_ERRORS
    return paths.flatMap((path) => {
      const keys = path.split('.')
      const value = valueAt(object, ...keys)
      return jsonEqual(value, valueAt(old, ...keys)) ? [] : refuse(path, value)
    })
  }

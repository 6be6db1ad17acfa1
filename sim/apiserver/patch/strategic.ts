import type * as E from 'fp-ts/lib/Either.js'
import type { Fields } from '../../../core/objects/json/fields.js'
import {
  type MergeRules,
  strategicMerge,
  type StrategicPatchError,
} from '../../../core/objects/strategic-merge/strategic-merge.js'
import type { Field, ObjectSchema, Schema } from '../schema/schema.js'

const rulesOf =
  (schema: Schema): MergeRules =>
  (key) => {
    if (schema.type !== 'object') return undefined
    const field: Field | undefined = schema.fields.get(key) ?? (schema.values && { schema: schema.values })
    if (!field) return undefined
    const { patchStrategies, patchMergeKey, schema: value } = field
    return { patchStrategies, patchMergeKey, within: rulesOf(value.type === 'list' ? value.items : value) }
  }

export const strategicMergePatch = (
  schema: ObjectSchema,
  target: Fields,
  patch: unknown,
): E.Either<StrategicPatchError, Fields> => strategicMerge(rulesOf(schema), target, patch)

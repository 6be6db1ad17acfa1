// Every write walks schemas several times. Made here, they come in four hidden classes, which V8 reads inline.
import type { AnySchema, Field, ListSchema, ObjectSchema, ScalarSchema, Schema } from './schema.js'

export const scalarSchema = (format: ScalarSchema['format'], roundsToMilli?: boolean): ScalarSchema => ({
  type: 'scalar',
  format,
  roundsToMilli,
})

export const objectSchema = (
  fields: ReadonlyMap<string, Field>,
  values: Schema | undefined,
  atomic: boolean,
): ObjectSchema => ({ type: 'object', fields, values, atomic })

export const listSchema = (
  items: Schema,
  listType: ListSchema['listType'] = 'atomic',
  keys: readonly string[] = [],
): ListSchema => ({ type: 'list', items, listType, keys })

export const anySchema = (atomic: boolean, alternatives?: readonly Schema[]): AnySchema => ({
  type: 'any',
  atomic,
  alternatives,
})

export const FREE_FORM: AnySchema = anySchema(false)

export const fieldOf = (
  schema: Schema,
  { default: fallback, patchStrategies, patchMergeKey }: Omit<Field, 'schema' | 'go'> = {},
  go?: Field['go'],
): Field => ({ schema, default: fallback, patchStrategies, patchMergeKey, go })

import type { ServedKind } from '../../../core/programs/wire.js'
import type { Field, ListSchema, ScalarSchema } from './schema.js'

// The format of the generated tables, shared by their generator and their reader.

export interface KindRow extends ServedKind {
  readonly singular: string
  readonly shortNames: readonly string[]
  readonly categories: readonly string[]
  readonly definition: string
}

/** A scalar's format, a quantity in a resource list, or one of the compound forms. */
export type TypeRow =
  | ScalarSchema['format']
  | 'milliQuantity'
  | { readonly ref: string; readonly atomic?: boolean }
  | { readonly list: TypeRow; readonly listType?: ListSchema['listType']; readonly keys?: readonly string[] }
  | { readonly map: TypeRow; readonly atomic?: boolean }
  | { readonly any: 'atomic' | 'granular'; readonly alternatives?: readonly TypeRow[] }

/** A `*` marks a pointer. */
export type GoRow = `${'*' | ''}${NonNullable<Field['go']>['omit']}`

export type FieldRow = readonly [
  name: string,
  type: TypeRow,
  go: GoRow,
  rest?: Pick<Field, 'default' | 'patchStrategies' | 'patchMergeKey'>,
]

export interface DefinitionRow {
  readonly atomic?: boolean
  /** In the order of the Go struct, which is the order on the wire. */
  readonly fields: readonly FieldRow[]
}

/** The shape of a value, for built-in kinds and custom resources alike. Schemas may be cyclic. */
export type Schema = ScalarSchema | ObjectSchema | ListSchema | AnySchema

export interface ScalarSchema {
  readonly type: 'scalar'
  readonly format:
    | 'string'
    | 'bytes'
    | 'boolean'
    | 'int32'
    | 'int64'
    | 'number'
    | 'intOrString'
    | 'quantity'
    | 'time'
    | 'microTime'
  /** A quantity in a resource list, which the server rounds up to a whole number of thousandths. */
  readonly roundsToMilli?: boolean
}

/** A struct has `fields`, a map has `values`, and a custom resource's object may have both. */
export interface ObjectSchema {
  readonly type: 'object'
  readonly fields: ReadonlyMap<string, Field>
  /** The schema of every key that is not in `fields`. Without it, such keys are unknown. */
  readonly values?: Schema
  /** Owned and replaced as a whole by server-side apply. */
  readonly atomic: boolean
}

export interface Field {
  readonly schema: Schema
  /** OpenAPI's default, which stands in for a list key that an item leaves out. */
  readonly default?: unknown
  /** `merge`, `replace` or `retainKeys`, for strategic merge patch. */
  readonly patchStrategies?: readonly string[]
  readonly patchMergeKey?: string
  /** How the Go struct of a built-in kind holds the field, which decides what happens to a zero value. */
  readonly go?: { readonly pointer: boolean; readonly omit: 'never' | 'empty' | 'zero' }
}

export interface ListSchema {
  readonly type: 'list'
  readonly items: Schema
  readonly listType: 'atomic' | 'set' | 'map'
  /** The fields that identify an item when `listType` is `map`. */
  readonly keys: readonly string[]
}

/** Free-form JSON. Unless it is atomic, its maps are owned key by key and its lists as a whole. */
export interface AnySchema {
  readonly type: 'any'
  readonly atomic: boolean
  /** A Go union: free-form for ownership, but stored as the alternative that has the value's JSON type. */
  readonly alternatives?: readonly Schema[]
}

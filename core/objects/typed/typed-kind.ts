import type { Problem } from '../codecs.js'
import { TYPE } from '../json/fields.js'
import type { Kind, KubeObject, ObjectMeta, ObjectRef, Reference } from '../object.js'

/** What a kind from `defineResource` holds under the symbol. Other typed kinds hold nothing there. */
export interface Definition extends Kind {
  readonly crd: KubeObject
  /** Where a stored object does not fit. */
  problemsOf(object: KubeObject): readonly Problem[]
}

/** Tells the compiler that a value stands for objects of the type `A`. */
export type Typed<A> = { readonly [TYPE]?: { readonly object: A } }

/** A kind that brings its type along when it is spread into a reference or an object. */
export interface TypedKind<A extends Kind> extends Typed<A> {
  readonly apiVersion: A['apiVersion']
  readonly kind: A['kind']
}

/** The type of a typed kind's objects. */
export type ObjectOf<K> = K extends Typed<infer A> ? A : never

/** An object of a typed kind. Unlike a `KubeObject`, it has no other fields than these. */
export type TypedObject<Version extends string, Name extends string, Fields> = {
  readonly apiVersion: Version
  readonly kind: Name
  readonly metadata: ObjectMeta
  readonly [TYPE]?: { readonly object: TypedObject<Version, Name, Fields> }
} & Fields

/** An amount such as `500m` or `1Gi`. A server takes a number too, and always gives text. */
export type Quantity = string & { readonly quantity?: never }

/** A `Reference`. That to a typed kind has no stray field, such as a misspelt `namespace`. */
export type ReferenceTo<T> = Typed<T> &
  (KubeObject extends T
    ? Reference
    : (ObjectRef & { readonly cluster?: string }) | (Kind & { readonly metadata: ObjectMeta }) | NoInfer<T>)

/** The definition that a value carries, unless its kind was replaced after the spread. */
export function definitionIn(value: Kind): Definition | undefined {
  const definition = (value as { readonly [TYPE]?: Definition })[TYPE]
  return definition?.apiVersion === value.apiVersion && definition.kind === value.kind
    ? definition
    : undefined
}

import type { Kind, KubeObject, ObjectMeta } from '../object.js'
import type { Quantity, Typed } from './typed-kind.js'

type Scalar = string | number | boolean | bigint | null | undefined
type Written<T> = T extends string ? (keyof Quantity extends keyof T ? string | number : T) : T

/** `T` as it may be sent. */
export type Whole<T> = unknown extends T
  ? T
  : T extends Scalar
    ? Written<T>
    : { readonly [K in keyof T]: K extends symbol ? T[K] : Whole<T[K]> | Extract<undefined, T[K]> }

/** `T` with any fields left out, or set to `Gap`. */
type Part<T, Gap = never, Extra = unknown> = unknown extends T
  ? T
  : T extends Scalar
    ? Written<T>
    : T extends readonly (infer Item)[]
      ? readonly Part<Item, Gap, Extra>[]
      : string extends keyof T
        ? { readonly [K in keyof T]?: Part<T[K], Gap, Extra> | Gap | undefined }
        : { readonly [K in keyof T as K & string]?: Part<T[K], Gap, Extra> | Gap | undefined } & Extra

/** The names of the fields in `A` that `T` lacks. The depth bounds the walk of types that contain themselves. */
type StrayNames<A, T, Depth extends readonly 0[] = []> = T extends Scalar
  ? never
  : [T] extends [A]
    ? never
    : Depth['length'] extends 16
      ? never
      : T extends readonly (infer Item)[]
        ? A extends readonly (infer Given)[]
          ? StrayNames<Given, Item, [...Depth, 0]>
          : never
        : unknown extends T
          ? never
          : A extends Scalar
            ? never
            : {
                [K in keyof A & string]: K extends keyof T
                  ? StrayNames<A[K], T[K], [...Depth, 0]>
                  : string extends K
                    ? never
                    : K
              }[keyof A & string]

/** The compiler itself finds a stray field only in a literal that is written in place. */
type NoStrays<A, T, Allowed = never> = [Exclude<StrayNames<A, T>, Allowed>] extends [never]
  ? unknown
  : { readonly [K in Exclude<StrayNames<A, T>, Allowed> & string as `no field is named ${K}`]: never }

/** The object `A`, or a whole `T` if it is of a typed kind. */
export type WholeBody<A, T> = Typed<T> & (KubeObject extends T ? A : NoInfer<Whole<T> & NoStrays<A, T>>)

/** The object `A`, or any part of a `T` that has a name if it is of a typed kind. */
export type PartBody<A, T, Gap = never> = Typed<T> &
  (KubeObject extends T
    ? A
    : NoInfer<Kind & { readonly metadata: Pick<ObjectMeta, 'name'> } & Part<T, Gap> & NoStrays<A, T>>)

/** Such as `$patch`, in a strategic merge patch. */
type Directive = `$${string}`
type JsonPatch = readonly { readonly op: string; readonly path: string; readonly [field: string]: unknown }[]

/** Anything, or for a typed kind a JSON patch or a part of `T` in which `null` removes a field. */
export type PatchBody<B, T> = KubeObject extends T
  ? B
  : NoInfer<
      B extends readonly unknown[]
        ? JsonPatch
        : Part<T, null, { readonly [key: Directive]: unknown }> & NoStrays<B, T, Directive>
    >

/** What a write gives back. */
export type Stored<A, T> = KubeObject extends NoInfer<T> ? A : NoInfer<T>

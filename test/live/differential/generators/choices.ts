import fc from 'fast-check'

export type Choice = fc.Arbitrary<unknown>

const choiceOf = (value: unknown): Choice => (value instanceof fc.Arbitrary ? value : fc.constant(value))

export const oneOf = (...values: unknown[]): Choice => fc.oneof(...values.map(choiceOf))

export const weighted = (...entries: [weight: number, value: unknown][]): Choice =>
  fc.oneof(...entries.map(([weight, value]) => ({ weight, arbitrary: choiceOf(value) })))

/** The usual value, and one time in 16 an odd one. */
export const mostly = (usual: unknown, ...odd: unknown[]): Choice => weighted([15, usual], [1, oneOf(...odd)])

export const maybe = (...values: unknown[]): Choice => weighted([2, undefined], [1, oneOf(...values)])
export const seldom = (...values: unknown[]): Choice => weighted([7, undefined], [1, oneOf(...values)])
export const rarely = (...values: unknown[]): Choice => weighted([39, undefined], [1, oneOf(...values)])

/** An object without the keys whose value came out undefined. */
export const shape = (fields: Record<string, unknown>): Choice =>
  fc.tuple(...Object.values(fields).map(choiceOf)).map((values) =>
    Object.fromEntries(
      Object.keys(fields)
        .map((key, index) => [key, values[index]])
        .filter(([, value]) => value !== undefined),
    ),
  )

/** A list without the items that came out undefined, now and then reversed. */
export const items = (...values: unknown[]): Choice =>
  fc.tuple(mostly(false, true), ...values.map(choiceOf)).map(([isReversed, ...list]) => {
    const present = list.filter((value) => value !== undefined)
    return isReversed ? present.reverse() : present
  })

/** What the generator of requests needs to know of a kind. */
export interface Subject {
  readonly apiVersion: string
  readonly kind: string
  readonly clusterScoped?: boolean
  readonly definitions?: readonly unknown[]
  /** The top-level fields besides metadata and status. */
  readonly content: Record<string, unknown>
  readonly status?: Choice
  readonly subresources?: readonly string[]
  /** Small changes, sent as merge patches, strategic merge patches and edits. */
  readonly changes: Choice
  /** Places for a JSON patch, each with a value that fits. */
  readonly pointers: Record<string, unknown>
  readonly fieldSelectors?: readonly string[]
}

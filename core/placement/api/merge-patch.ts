import { type Codec, codec, described, refined, satisfying } from '../../objects/codecs.js'
import { type Fields, isFields, valueAt } from '../../objects/json/fields.js'
import { objectionToPlaceholders } from './placeholders.js'

export const MergePatch: Codec<Fields> = described(
  'A strategic merge patch, or a JSON merge patch for a custom resource, made after `patch`. ' +
    'In its values, ${cluster.name} and ${cluster.labels.KEY} are filled in.',
  refined(
    satisfying<Fields>('a map', { type: 'object', 'x-kubernetes-preserve-unknown-fields': true }, isFields),
    objectionToPlaceholders,
  ),
)

/** A map that needs at least one of these keys. The CRD refuses one that has none. */
export function withAnyOf<A>(keys: readonly string[], base: Codec<A>): Codec<A> {
  const { name, validate } = refined(base, (value) =>
    keys.some((key) => valueAt(value, key) !== undefined) ? undefined : `give ${keys.join(' or ')}`,
  )
  return codec(name, { ...base.jsonSchema, anyOf: keys.map((key) => ({ required: [key] })) }, validate)
}

import fc, { type Arbitrary } from 'fast-check'
import type { Labels } from '../../../../core/objects/object.js'
import type { Setting } from '../generator.js'

export const pick: typeof fc.constantFrom = fc.constantFrom

export const sometimes = <A>(value: Arbitrary<A>): Arbitrary<A | undefined> =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 2 }, value)

export const often = <A>(value: Arbitrary<A>): Arbitrary<A | undefined> =>
  fc.oneof(fc.constant(undefined), value)

export const rarely = <A>(value: Arbitrary<A>, otherwise: Arbitrary<A>): Arbitrary<A> =>
  fc.oneof({ arbitrary: otherwise, weight: 11 }, value)

/** One of the members that a fleet starts with. */
export const holder: Arbitrary<string> = pick('eu', 'us')
export const member: Arbitrary<string> = pick('eu', 'eu', 'us', 'us', 'ap')
export const value: Arbitrary<string> = pick('1', '2', '3')

const EU = { env: 'prod', region: 'eu' }
const US = { env: 'prod', region: 'us' }

export const memberLabels: Arbitrary<Labels> = pick<Labels>(EU, US, { env: 'prod' }, { env: 'dev' }, {})

const expression = (key: string, operator: string, ...values: string[]): object => ({
  matchExpressions: [{ key, operator, ...(values.length > 0 && { values }) }],
})

/** Each takes some of the members that a fleet starts with, and leaves out some that may come. */
export const clusterSelector: Arbitrary<object> = pick<object>(
  { matchLabels: { env: 'prod' } },
  { matchLabels: { env: 'prod' } },
  expression('region', 'In', 'eu', 'ap'),
  expression('region', 'NotIn', 'eu'),
  expression('region', 'Exists'),
  { matchLabels: { env: 'prod' }, ...expression('canary', 'DoesNotExist') },
)

export const fleetOf = (settings: object = {}): Setting['clusters'] => [
  { name: 'hub' },
  { name: 'eu', labels: EU, ...settings },
  { name: 'us', labels: US, ...settings },
]

import * as E from 'fp-ts/lib/Either.js'
import {
  type Codec,
  codec,
  listOf,
  nonEmptyText,
  refined,
  satisfying,
  struct,
} from '../../core/objects/codecs.js'
import type { Invariant } from './invariant.js'

const METHODS = ['afterWrite', 'atRest', 'start'] as const

const check = satisfying(
  'a function that is neither async nor a generator',
  {},
  (x) => typeof x === 'function' && !/^(?:Async|Generator)/.test(x.constructor.name),
)

const shape = refined(
  struct({ name: nonEmptyText }, { afterWrite: check, atRest: check, start: check }),
  ({ afterWrite, atRest, start }) => {
    if (start) return afterWrite || atRest ? 'with start, the checks belong in what it returns' : undefined
    return afterWrite || atRest ? undefined : 'needs afterWrite, atRest or start'
  },
)

const shapes = refined(listOf(shape), (invariants) => {
  const names = invariants.map(({ name }) => name)
  const repeated = names.find((name, index) => names.indexOf(name) < index)
  return repeated && `two invariants are named ${JSON.stringify(repeated)}`
})

/** A misspelt check would never run, so a literal may have no other keys. A class may, and inherits its methods. */
function shapeOf(invariant: unknown): unknown {
  if (typeof invariant !== 'object' || invariant === null) return invariant
  if (Object.getPrototypeOf(invariant) === Object.prototype) return invariant
  return Object.fromEntries(['name', ...METHODS].map((key) => [key, Reflect.get(invariant, key)]))
}

/** Checks a user's invariants, and gives the very same objects back. */
export const invariantList: Codec<readonly Invariant[]> = codec(
  'a list of invariants',
  {},
  (input, context) => {
    const result = shapes.validate(Array.isArray(input) ? input.map(shapeOf) : input, context)
    return E.isLeft(result) ? result : E.right(input as readonly Invariant[])
  },
)

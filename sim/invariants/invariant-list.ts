import { type Codec, nonEmptyText, refined, satisfying, struct } from '../../core/objects/codecs.js'
import type { Invariant } from './invariant.js'
import { namedList } from '../../core/objects/named-list.js'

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

/** A misspelt check would never run, so a literal may have no other keys. A class may, and inherits its methods. */
function shapeOf(invariant: unknown): unknown {
  if (typeof invariant !== 'object' || invariant === null) return invariant
  if (Object.getPrototypeOf(invariant) === Object.prototype) return invariant
  return Object.fromEntries(['name', ...METHODS].map((key) => [key, Reflect.get(invariant, key)]))
}

export const invariantList: Codec<readonly Invariant[]> = namedList('invariants', shape, shapeOf)

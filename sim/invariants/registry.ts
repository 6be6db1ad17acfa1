import { generalInvariants } from './general.js'
import type { BuiltInInvariant, Invariant } from './invariant.js'

const builtIn: readonly BuiltInInvariant[] = [...generalInvariants]

/** The built-in invariants and the user's, by name. A user's replaces a built-in one of its name. */
export function invariantsByName(loaded: readonly Invariant[] = []): ReadonlyMap<string, BuiltInInvariant> {
  const own = loaded.map((each) => ({
    name: each.name,
    start: () => ('start' in each ? each.start() : each),
  }))
  return new Map([...builtIn, ...own].map((invariant) => [invariant.name, invariant]))
}

/** Those that a scenario names, or else all that go with its controllers. */
export function invariantsFor(
  named: readonly string[] | undefined,
  controllers: readonly string[],
  loaded?: readonly Invariant[],
): readonly BuiltInInvariant[] {
  return [...invariantsByName(loaded).values()].filter(({ name, controller }) =>
    named ? named.includes(name) : controller === undefined || controllers.includes(controller),
  )
}

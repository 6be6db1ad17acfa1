import type { Controller } from '../../core/programs/controller.js'
import { controllersByName } from '../../core/controllers/registry.js'
import { besideOthers } from '../invariants/attribution.js'
import { exclusionInvariants } from '../invariants/exclusion.js'
import { generalInvariants } from '../invariants/general.js'
import type { BuiltInInvariant, Invariant } from '../invariants/invariant.js'
import { placementInvariants } from '../invariants/placement/invariants.js'
import { TWIN_INVARIANTS } from './end-state/twins.js'
import { HAS_PERMISSIONS } from './permissions.js'

const builtIn: readonly BuiltInInvariant[] = [
  ...generalInvariants,
  ...exclusionInvariants,
  ...placementInvariants,
  // The player judges these.
  ...[...TWIN_INVARIANTS, HAS_PERMISSIONS].map((name) => ({
    name,
    onlyWhereListed: true,
    start: () => ({}),
  })),
]

/** The built-in invariants and the user's, by name. A user's replaces a built-in one of its name. */
export function invariantsByName(loaded: readonly Invariant[] = []): ReadonlyMap<string, BuiltInInvariant> {
  const own = loaded.map((each) => ({
    name: each.name,
    start: () => ('start' in each ? each.start() : each),
  }))
  return new Map([...builtIn, ...own].map((invariant) => [invariant.name, invariant]))
}

/** Those that a scenario names, or else the general ones and those of a built-in controller that runs alone. */
export function invariantsFor(
  named: readonly string[] | undefined,
  controllers: readonly Controller[],
  loaded?: readonly Invariant[],
): readonly BuiltInInvariant[] {
  const isDefault = ({ onlyWhereListed, controller }: BuiltInInvariant): boolean =>
    !onlyWhereListed &&
    (controller === undefined ||
      (controllers.length === 1 && controllers[0] === controllersByName().get(controller)))
  const chosen = [...invariantsByName(loaded).values()].filter(
    (each) => named?.includes(each.name) ?? isDefault(each),
  )
  return controllers.length > 1 ? chosen.map(besideOthers) : chosen
}

/** Fuzzing checks more by default: a controller's invariants go with its name, whatever runs beside it. */
export const invariantsToFuzz = (
  controllers: readonly string[],
  loaded?: readonly Invariant[],
  withDetails = false,
): string[] =>
  [...invariantsByName(loaded).values()]
    .filter(({ onlyWhereListed, controller }) =>
      controller === undefined
        ? !onlyWhereListed
        : controllers.includes(controller) && (withDetails || !onlyWhereListed),
    )
    .map(({ name }) => name)

/** Whether one of the user's own may be asked after each write, and so must meet every heartbeat. */
export const mayJudgeWrites = (invariants: readonly (Invariant | string)[] = []): boolean =>
  invariants.some((each) => typeof each !== 'string' && ('start' in each || 'afterWrite' in each))

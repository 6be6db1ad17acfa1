import { stringifyJson } from '../../core/objects/json/json-text.js'
import { isDisturbance } from '../scenario/end-state/twins.js'
import type { Scenario } from '../scenario/scenario.js'
import { shrink } from './shrink.js'

/** In real time, the seed decides too little to be worth a play. */
const keyOf = (scenario: Scenario): string => stringifyJson({ ...scenario, seed: undefined })

/**
 * Shrinks where plays are slow, and several can go side by side. Each round runs the shrinker from the start on
 * what is known, takes whatever is not known for a pass, and names the first such guesses to be played.
 */
export class ShrinkRounds {
  private readonly known = new Map<string, number | undefined>()

  /** `failedStep` is as for `note`. */
  constructor(
    private readonly failing: Scenario,
    failedStep: number,
  ) {
    this.note(failing, failedStep)
  }

  /** Takes the number of the step at which a scenario fails in the same way, or undefined if it does not. */
  note(scenario: Scenario, failedStep: number | undefined): void {
    this.known.set(keyOf(scenario), failedStep)
    const cut = { ...scenario, steps: scenario.steps.slice(0, failedStep) }
    if (failedStep !== undefined) this.known.set(keyOf(cut), failedStep)
  }

  /** The smallest so far, and up to that many to play next: none if it is as small as it gets. */
  round(count: number): { readonly best: Scenario; readonly next: readonly Scenario[] } {
    const next = new Map<string, Scenario>()
    const reproduce = (candidate: Scenario): number | undefined => {
      const key = keyOf(candidate)
      if (!this.known.has(key) && next.size < count) next.set(key, candidate)
      return this.known.get(key)
    }
    const best = shrink(this.withFewerFaults(reproduce), reproduce)
    return { best, next: [...next.values()] }
  }

  /** Faults go first: they are most of what can go, and the runs that the end is compared with stay the same. */
  private withFewerFaults(reproduce: (candidate: Scenario) => number | undefined): Scenario {
    const { failing } = this
    const added = failing.steps.slice(0, -1).filter((step) => isDisturbance(step) || 'wait' in step)
    const merged = ({ steps }: Scenario): Scenario => ({
      ...failing,
      steps: failing.steps.filter((step) => !added.includes(step) || steps.includes(step)),
    })
    const stillFails = (kept: Scenario): number | undefined =>
      reproduce(merged(kept)) === undefined ? undefined : kept.steps.length
    return merged(shrink({ ...failing, steps: added }, stillFails, 'steps'))
  }
}

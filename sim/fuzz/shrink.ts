import { type Fields, isFields, valueAt } from '../../core/objects/json/fields.js'
import type { Scenario } from '../scenario/scenario.js'
import { UNTIL_IDLE } from '../scenario/end-state/twins.js'
import { hasBoundedDelays } from './histories/hard-faults.js'

/** The number of the step at which the scenario fails in the same way, or undefined if it does not. */
type Reproduce = (scenario: Scenario) => number | undefined

/** Whole steps go cheaply. Cutting the values inside them as well takes many more plays. */
export type ShrinkDepth = 'steps' | 'values'

const MAX_PLAYS = 2_000
/** Deleting a step shifts the order of delivery, so a story that is still long is tried on other seeds. */
const SHORT_STORY_STEPS = 8
const OTHER_SEEDS = [1, 2, 3]
const KEPT_KEYS = new Set([
  'version',
  'name',
  'apiVersion',
  'kind',
  'cluster',
  'controllers',
  'invariants',
  'routing',
  'mayDiffer',
  'neverVary',
  'seed',
])

const without = <A>(items: readonly A[], from: number, count = 1): A[] => items.toSpliced(from, count)

/** A value with one part left out or made plainer, the largest cuts first. */
function* simplerValues(value: unknown): Iterable<unknown> {
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length && value.length > 1; i++) yield without(value, i)
    for (const [i, item] of value.entries()) for (const each of simplerValues(item)) yield value.with(i, each)
  }
  // A definition with fields cut away would only make the story harder to believe.
  if (!isFields(value) || value['kind'] === 'CustomResourceDefinition') return
  const keys = Object.keys(value).filter((key) => value[key] !== undefined && !KEPT_KEYS.has(key))
  const withValue = (key: string, next: unknown): Fields => ({ ...value, [key]: next })
  for (const key of keys) yield Object.fromEntries(Object.entries(value).filter(([each]) => each !== key))
  if (typeof value['afterRequests'] === 'number' && value['afterRequests'] !== UNTIL_IDLE)
    yield withValue('afterRequests', UNTIL_IDLE)
  if (Number(value['times']) > 1) yield withValue('times', 1)
  for (const key of keys) for (const each of simplerValues(valueAt(value, key))) yield withValue(key, each)
}

/** Makes a failing scenario as small as it can while it fails in the same way. It is deterministic. */
export function shrink(failing: Scenario, reproduce: Reproduce, depth: ShrinkDepth = 'values'): Scenario {
  let best = failing
  let plays = 0
  const accept = (candidate: Scenario): boolean => {
    // With another hub, or an unbounded delay, it would be another story, which a sound controller may fail too.
    if (candidate.clusters?.[0]?.name !== failing.clusters[0]?.name) return false
    if (hasBoundedDelays(failing) && !hasBoundedDelays(candidate)) return false
    const failedStep = plays++ < MAX_PLAYS ? reproduce(candidate) : undefined
    if (failedStep !== undefined) best = { ...candidate, steps: candidate.steps.slice(0, failedStep) }
    return failedStep !== undefined
  }
  const dropSteps = (seeds: readonly (number | undefined)[]): boolean => {
    const before = best.steps.length
    for (let count = Math.max(1, before >> 1); count >= 1; count >>= 1) {
      for (let from = best.steps.length - count; from >= 0; from -= count) {
        const steps = without(best.steps, from, count)
        if (from < best.steps.length)
          seeds.some((seed) => accept({ ...best, seed: seed ?? best.seed, steps }))
      }
    }
    return best.steps.length < before
  }
  // After a success the same position holds the next cut, so no cut is tried twice in one sweep.
  const simplify = (part: () => unknown, rebuild: (value: unknown) => Scenario): void => {
    for (let position = 0; plays < MAX_PLAYS;) {
      const candidates = [...simplerValues(part())]
      while (position < candidates.length && !accept(rebuild(candidates[position]))) position++
      if (position >= candidates.length) return
    }
  }
  const dropAll = (): void => {
    while (dropSteps([undefined]) || (best.steps.length > SHORT_STORY_STEPS && dropSteps(OTHER_SEEDS)));
  }

  accept(best)
  dropAll()
  for (let before = Infinity; depth === 'values' && best.steps.length < before; dropAll()) {
    before = best.steps.length
    simplify(
      () => ({ ...best, steps: undefined }),
      (setting) => ({ ...(setting as Scenario), steps: best.steps }),
    )
    for (let i = 0; i < best.steps.length; i++) {
      simplify(
        () => best.steps[i],
        (step) => ({ ...best, steps: best.steps.with(i, step as Scenario['steps'][number]) }),
      )
    }
  }
  accept({ ...best, seed: 1 })
  return best
}

import fc, { type Arbitrary } from 'fast-check'
import { valueAt } from '../../../core/objects/json/fields.js'
import { copyJson } from '../../../core/objects/json/json-text.js'
import { FORMAT_VERSION, type Scenario } from '../../scenario/scenario.js'
import { UNTIL_IDLE } from '../../scenario/end-state/twins.js'
import { asList } from '../../scenario/format/values.js'
import { type Step, verbNamed, verbsIn } from '../../scenario/verbs/table.js'
import { seededRandom } from '../../world/random.js'
import { type Random } from '../../apiserver/contract/api-server.js'
import { faultActions } from './fault-actions.js'
import type { HistoryGenerator } from './generator.js'
import { hardFaultActions, withLeaseIfNeeded } from './hard-faults.js'

type Action = Arbitrary<Step | readonly Step[]>

const DEFAULT_MAX_ACTIONS = 20
const WEIGHTS = [1, 2, 6]
const CONTENDED_SHARE = 0.1
const HARD_SHARE = 0.3
const MAX_HARD_FAULTS = 3

const pause: Action = fc.constantFrom('20ms', '1s', '15s', '70s', '6m').map((wait) => ({ wait }))

export const pick = <A>(items: readonly A[], random: Random): A =>
  items[Math.floor(random() * items.length)] as A

export const drawSeed = (random: Random): number => Math.floor(random() * 2 ** 31)

export const draw = <A>(arbitrary: Arbitrary<A>, random: Random): A =>
  fc.sample(arbitrary, { seed: drawSeed(random), numRuns: 1, unbiased: true })[0] as A

/** Some of the actions, unevenly weighted. A bug that one action hides shows in the histories without it. */
export function swarm(actions: readonly Action[], keptShare: number, random: Random): Action {
  const kept = actions.filter(() => random() < keptShare)
  const weighted = (kept.length > 0 ? kept : actions).map((arbitrary) => ({
    arbitrary,
    weight: WEIGHTS[Math.floor(random() * WEIGHTS.length)] ?? 1,
  }))
  return fc.oneof(...weighted)
}

/** Lets a step be skipped where it does not apply, and lands it at once, in mid-reconcile, or at rest. */
export function timed(step: Step, random: Random): Step {
  const [verb = 'wait'] = verbsIn(step)
  const optional = verbNamed(verb).options.includes('optional') && { optional: true }
  const chance = verb === 'wait' ? 0 : random()
  const afterRequests =
    chance < 0.25 ? undefined : chance < 0.6 ? 1 + Math.floor(random() ** 2 * 30) : UNTIL_IDLE
  return { ...(afterRequests && { afterRequests }), ...optional, ...step } as Step
}

/** The kinds that steps write, as targets for faults. */
function kindsIn(steps: readonly Step[]): string[] {
  const objects = steps.flatMap((step) =>
    ['apply', 'patch', 'delete'].flatMap((verb) => asList(valueAt(step, verb))),
  )
  const kinds = objects.map((object) => valueAt(object, 'kind')).filter((kind) => typeof kind === 'string')
  return [...new Set(kinds)].filter((kind) => kind !== 'CustomResourceDefinition')
}

export function clustersIn({ clusters }: Pick<Scenario, 'clusters'>, steps: readonly Step[]): string[] {
  const joining = steps.flatMap((step) => ('join' in step ? [step.join] : []))
  return [...new Set([...clusters, ...joining].map(({ name }) => name))]
}

function withHardFaults(steps: readonly Step[], actions: readonly Action[], random: Random): readonly Step[] {
  if (random() >= HARD_SHARE) return steps
  const action = swarm(actions, 0.4, random)
  let result = steps
  for (let left = 1 + Math.floor(random() * MAX_HARD_FAULTS); left > 0; left--) {
    const fault = asList(draw(action, random)).map((step, index) =>
      // A process that freezes or is cut off between two requests has the most to get wrong.
      index === 0 && random() < 0.6
        ? { ...timed(step, random), afterRequests: 1 + Math.floor(random() * 3) }
        : timed(step, random),
    )
    result = result.toSpliced(Math.floor(random() ** 2 * (result.length + 1)), 0, ...fault)
  }
  return result
}

/** The history with that number: the same for one seed, whichever process or shard asks. */
export function generateHistory(
  generator: HistoryGenerator,
  seed: number,
  index: number,
  services: readonly string[] = [],
): Scenario {
  const random = seededRandom(seed, `history ${index}`)
  const setting = 'generate' in generator.setting ? draw(generator.setting, random) : generator.setting
  const count = 1 + Math.floor(random() * (generator.maxActions ?? DEFAULT_MAX_ACTIONS))
  const faultShare = [0.1, 0.3, 0.5][Math.floor(random() * 3)] ?? 0
  const isFault = Array.from({ length: count }, () => random() < faultShare)
  const many = (action: Action, length: number): (readonly Step[])[] =>
    draw(fc.tuple(...Array.from({ length }, () => action)), random).map(asList)

  const own = swarm(Object.values(generator.actions), 0.7, random)
  const edits = many(fc.oneof({ arbitrary: own, weight: 9 }, pause), isFault.filter((each) => !each).length)
  const opening = setting.steps ?? []
  const known = [...opening, ...edits.flat()]
  const faults = many(
    swarm(Object.values(faultActions(clustersIn(setting, known), kindsIn(known))), 0.35, random),
    count - edits.length,
  )
  const steps = isFault
    .flatMap((each) => (each ? faults : edits).pop() ?? [])
    .map((step) => timed(step, random))
  const hard = hardFaultActions(clustersIn(setting, known), kindsIn(known), services)
  const scenario = withLeaseIfNeeded({
    version: FORMAT_VERSION,
    name: `${generator.name}, history ${index} of seed ${seed}`,
    seed: drawSeed(random),
    ...(random() < CONTENDED_SHARE && { instances: 2 }),
    ...setting,
    steps: [...opening, ...withHardFaults(steps, hard, seededRandom(seed, `hard faults ${index}`))],
  })
  // As a file would hold it, so that what is played is what is saved.
  return copyJson(scenario) as Scenario
}

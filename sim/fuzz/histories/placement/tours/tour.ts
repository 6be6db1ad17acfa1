// A tour opens a history with many rounds of edits and no fault. Each round is judged before the next begins.

import fc, { type Arbitrary } from 'fast-check'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator, Setting } from '../../generator.js'
import { fleetOf } from '../choices.js'
import { together } from '../objects.js'

export const MEMBER = 'eu'

/** One member costs half as much as two, and shows as much of how a single copy is written. */
const SMALL_FLEET: Setting['clusters'] = fleetOf().slice(0, 2)

/** Each round lands in one instant. A step that is refused is skipped. */
export const inRounds = (rounds: readonly (readonly Step[])[], wait = '1s'): Step[] =>
  rounds.flatMap((round) => [...together(...round.map((step) => ({ ...step, optional: true }))), { wait }])

export const several = <A>(count: number, each: Arbitrary<A>): Arbitrary<A[]> =>
  fc.tuple(...Array.from({ length: count }, () => each))

/** Faults meet further rounds like those of the opening. */
export const tourOf = (
  name: string,
  steps: Arbitrary<readonly Step[]>,
  round: Arbitrary<Step | readonly Step[]>,
  clusters: Setting['clusters'] = SMALL_FLEET,
): HistoryGenerator => ({
  name,
  maxActions: 3,
  setting: steps.map((drawn) => ({ clusters, steps: drawn })),
  actions: { round },
})

import fc, { type Arbitrary } from 'fast-check'
import { leniently } from '../actions.js'
import type { Step } from '../../../../../scenario/verbs/table.js'
import type { Setting } from '../../../generator.js'
import { fleetOf } from '../specs.js'

type Beat = Step | readonly Step[] | undefined

/** Steps that lead into a corner which chance would seldom find. The controllers get a moment after each. */
export const plot = (...beats: (Beat | Arbitrary<Beat>)[]): Arbitrary<Step[]> =>
  fc
    .tuple(...beats.map((beat) => (beat instanceof fc.Arbitrary ? beat : fc.constant(beat))))
    .map((drawn) => drawn.flatMap((beat) => (beat ? leniently(beat, { wait: '2s' }) : [])))

/** Each history opens with one of the plots. */
export const openingWith = (members: readonly string[], ...plots: Arbitrary<Step[]>[]): Arbitrary<Setting> =>
  fc.oneof(...plots).map((steps) => ({ clusters: fleetOf(members), steps }))

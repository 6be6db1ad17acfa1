import { describeRef } from '../../../../core/objects/object.js'
import type { Probes } from '../../invariant.js'
import { ownerNameOf } from '../model/marks.js'
import { isPicked, isSettledOn, saysCordon } from '../model/membership.js'
import { isPlacement, matches, type Placement } from '../model/placement.js'
import type { Stage } from '../model/rollout-fields.js'
import type { Member } from '../model/shape.js'
import { stageOf } from '../model/stages.js'
import type { Chronicle } from '../past/chronicle.js'
import { fleetMemberStates, labelsSeen } from '../past/closures.js'
import { onOurWrites } from '../past/placement-invariant.js'

/** A status that the controllers have stored in the place of another. */
export interface Step {
  readonly chronicle: Chronicle
  readonly before: Placement
  /** With the spec that the pass acted on. */
  readonly after: Placement
}

/** Judges each new status of a placement whose spec the test holds for. */
export const onSteps = (
  chronicle: Chronicle,
  concerns: (placement: Placement) => unknown,
  judge: (step: Step) => string | undefined,
): Probes =>
  onOurWrites('hub', ({ before, after }) => {
    if (!isPlacement(before) || !isPlacement(after) || !concerns(after)) return undefined
    const read = chronicle
      .statesOf(ownerNameOf(after))
      .find((state) => state?.metadata.generation === after.status?.observedGeneration)
    const complaint =
      read && concerns(read) ? judge({ chronicle, before, after: { ...after, spec: read.spec } }) : undefined
    return complaint && `${describeRef(after)}: ${complaint}`
  })

/** The member with each set of labels that the pass may have seen it selected with. */
export const guisesOf = ({ chronicle, after }: Step, name: string): Member[] =>
  labelsSeen(chronicle, name).flatMap((labels) =>
    labels && matches(after.spec.clusterSelector, labels) && isPicked(after, name) ? { name, labels } : [],
  )

/** Whether the pass may have left the member out, since it is cordoned and holds no copy. */
export const mayBeKeptOut = ({ chronicle, before }: Step, name: string): boolean =>
  !isSettledOn(before, name) && fleetMemberStates(chronicle, name).some(saysCordon)

/** The members that the pass must have taken to be in a stage. */
export function certainlyIn(step: Step, stage: Stage): Member[] {
  const { chronicle, after } = step
  return chronicle.fleet.clusters().filter(({ name, labels }) => {
    if (name === chronicle.fleet.hub || stageOf(after, labels) !== stage) return false
    const isSteady = labelsSeen(chronicle, name).length === 1 && guisesOf(step, name).length === 1
    return isSteady && !mayBeKeptOut(step, name)
  })
}

import { isFinished, isTerminating, type Pod } from '../../pods/pod.js'
import type { PodTable } from '../../pods/pod-table.js'
import { hasEnded, Ranks } from './ranks.js'
import type { StatefulSet } from './stateful-set.js'

const MAX_CREATES_A_PASS = 500

interface Steps {
  /** Ordinals. */
  readonly create: readonly number[]
  readonly remove: readonly Pod[]
}

/** Pods below this ordinal keep the current revision. */
export const firstUpdatedOrdinal = ({ spec }: StatefulSet): number =>
  (spec.ordinals?.start ?? 0) + (spec.updateStrategy?.rollingUpdate?.partition ?? 0)

/** What to do now: fill the ordinals upwards, drop the surplus downwards, then update downwards. */
export function nextSteps(set: StatefulSet, pods: PodTable, latestRevision: string, nowMs: number): Steps {
  const ranks = new Ranks(set, pods, nowMs)
  const inOrder = set.spec.podManagementPolicy !== 'Parallel'
  const create = ranks.missing(inOrder ? 1 : MAX_CREATES_A_PASS)
  const unsettled = ranks.unsettled()
  const isReached = (pod: Pod): boolean => ranks.ordinalOf(pod) < (create.at(-1) ?? Infinity)

  if (inOrder) {
    const [lowest] = unsettled
    if (lowest && isReached(lowest))
      return { create: [], remove: isFinished(lowest) && !isTerminating(lowest) ? [lowest] : [] }
    if (create.length > 0) return { create, remove: [] }
    const highest = ranks.highestSurplus()
    if (highest) {
      const othersServe = (): boolean =>
        ranks
          .surplus('all', () => true)
          .slice(1)
          .every(ranks.isServing)
      const mayGo = !isTerminating(highest) && (ranks.isServing(highest) || othersServe())
      return { create: [], remove: mayGo ? [highest] : [] }
    }
  } else if (create.length >= MAX_CREATES_A_PASS)
    return { create, remove: ranks.finished().filter(isReached) }

  const remove = [...ranks.finished(), ...ranks.surplus('standing', (pod) => !isTerminating(pod))]
  const outdated =
    set.spec.updateStrategy?.type === 'OnDelete' ? undefined : ranks.highestOutdated(latestRevision)
  const isDue = (pod: Pod): boolean =>
    !hasEnded(pod) &&
    ranks.ordinalOf(pod) >= firstUpdatedOrdinal(set) &&
    unsettled.every((each) => ranks.ordinalOf(each) <= ranks.ordinalOf(pod))
  return { create, remove: outdated && isDue(outdated) ? [...remove, outdated] : remove }
}

import { countBefore } from '../../../../core/objects/count-before.js'
import { availabilityIn } from '../../pods/broods.js'
import { availableAtMs, isFinished, isTerminating, type Pod } from '../../pods/pod.js'
import type { PodTable } from '../../pods/pod-table.js'
import { revisionNameOf } from '../revisions.js'
import { ordinalOf, type StatefulSet } from './stateful-set.js'

export const hasEnded = (pod: Pod): boolean => isTerminating(pod) || isFinished(pod)

/** A set's pods, by the questions that its steps ask. */
export class Ranks {
  private readonly start: number
  private readonly end: number

  constructor(
    private readonly set: StatefulSet,
    private readonly pods: PodTable,
    private readonly nowMs: number,
  ) {
    this.start = set.spec.ordinals?.start ?? 0
    this.end = this.start + set.spec.replicas
  }

  readonly ordinalOf = (pod: Pod): number => ordinalOf(this.set, pod)

  readonly isServing = (pod: Pod): boolean =>
    !isTerminating(pod) && availableAtMs(pod, this.set.spec.minReadySeconds) <= this.nowMs

  /** The lowest wanted ordinals that have no pod. */
  missing(limit: number): number[] {
    const [pods, first] = this.wanted('all', () => true)
    const missing: number[] = []
    while (missing.length < limit) {
      const next = (index: number): number => this.start + missing.length + index - first
      const ordinal = next(
        countBefore(pods, (pod, index) => index < first || this.ordinalOf(pod) <= next(index)),
      )
      if (ordinal >= this.end) break
      missing.push(ordinal)
    }
    return missing
  }

  /** The wanted pods that have run to their end and are not being deleted. */
  finished(): Pod[] {
    const [pods, first, end] = this.wanted('finished', (pod) => isFinished(pod) && !isTerminating(pod))
    return pods.slice(first, end)
  }

  /** Wanted pods that hold the others up, the lowest and the highest of all such among them. */
  unsettled(): Pod[] {
    const { minReadySeconds } = this.set.spec
    const isDown = (pod: Pod): boolean => hasEnded(pod) || availableAtMs(pod, minReadySeconds) === Infinity
    const [down, first, end] = this.wanted(`down for ${minReadySeconds}`, isDown)
    const ends = first < end ? [down[first] as Pod, down[end - 1] as Pod] : []
    return [...ends, ...availabilityIn(this.pods, this.set, this.nowMs).warming]
      .filter((pod) => this.ordinalOf(pod) >= this.start && this.ordinalOf(pod) < this.end)
      .sort(this.byOrdinal)
  }

  /** The highest of the pods that are not wanted. */
  highestSurplus(): Pod | undefined {
    const [pods, first, end] = this.wanted('all', () => true)
    return end < pods.length ? pods.at(-1) : pods[first - 1]
  }

  /** Those of the pods that are not wanted for which `holds`, the highest first. */
  surplus(id: string, holds: (pod: Pod) => boolean): Pod[] {
    const [pods, first, end] = this.wanted(id, holds)
    return [...pods.slice(0, first), ...pods.slice(end)].reverse()
  }

  /** The highest wanted pod of another revision, if no ordinal above it lacks its pod. */
  highestOutdated(revision: string): Pod | undefined {
    const [outdated, first, end] = this.wanted(
      `not at ${revision}`,
      (pod) => revisionNameOf(pod) !== revision,
    )
    const pod = first < end ? outdated[end - 1] : undefined
    if (!pod) return undefined
    const [pods, , afterWanted] = this.wanted('all', () => true)
    return pods[afterWanted - (this.end - this.ordinalOf(pod))] === pod ? pod : undefined
  }

  private readonly byOrdinal = (a: Pod, b: Pod): number => this.ordinalOf(a) - this.ordinalOf(b)

  /** A view by ordinal, and where the wanted ordinals begin and end in it. */
  private wanted(id: string, holds: (pod: Pod) => boolean): readonly [readonly Pod[], number, number] {
    const pods = this.pods.view(`${id} by ordinal`, holds, this.byOrdinal)
    const below = (ordinal: number): number => countBefore(pods, (pod) => this.ordinalOf(pod) < ordinal)
    return [pods, below(this.start), below(this.end)]
  }
}

import { availableAtMs, isFinished, isTerminating, type Pod } from '../../pods/pod.js'
import { revisionNameOf } from '../revisions.js'
import { ordinalOf, type StatefulSet } from './stateful-set.js'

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
export function nextSteps(
  set: StatefulSet,
  pods: readonly Pod[],
  latestRevision: string,
  nowMs: number,
): Steps {
  const { replicas, ordinals, podManagementPolicy, updateStrategy, minReadySeconds } = set.spec
  const [start, inOrder] = [ordinals?.start ?? 0, podManagementPolicy !== 'Parallel']
  const isServing = (pod: Pod): boolean => !isTerminating(pod) && availableAtMs(pod, minReadySeconds) <= nowMs
  const byOrdinal = new Map(pods.map((pod) => [ordinalOf(set, pod), pod]))
  const steps = { create: [] as number[], remove: [] as Pod[] }

  for (let ordinal = start; ordinal < start + replicas; ordinal++) {
    const pod = byOrdinal.get(ordinal)
    if (!pod) steps.create.push(ordinal)
    else if (isFinished(pod) && !isTerminating(pod)) steps.remove.push(pod)
    if (inOrder ? !pod || isFinished(pod) || !isServing(pod) : steps.create.length >= MAX_CREATES_A_PASS)
      return steps
  }

  const surplus = [...byOrdinal]
    .filter(([ordinal]) => ordinal < start || ordinal >= start + replicas)
    .sort(([left], [right]) => right - left)
    .map(([, pod]) => pod)
  const [highest, ...lower] = surplus
  if (inOrder && highest) {
    const mayGo = !isTerminating(highest) && (isServing(highest) || lower.every(isServing))
    return { create: [], remove: mayGo ? [highest] : [] }
  }
  for (const pod of surplus) if (!isTerminating(pod)) steps.remove.push(pod)

  if (updateStrategy?.type === 'OnDelete') return steps
  for (let ordinal = start + replicas - 1; ordinal >= firstUpdatedOrdinal(set); ordinal--) {
    const pod = byOrdinal.get(ordinal)
    if (!pod || isTerminating(pod) || isFinished(pod)) break
    if (revisionNameOf(pod) !== latestRevision) return { ...steps, remove: [...steps.remove, pod] }
    if (!isServing(pod)) break
  }
  return steps
}

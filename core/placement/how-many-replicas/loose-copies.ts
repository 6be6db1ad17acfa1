import { isFields, own, valueAt } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { divideMinimum } from '../../scheduling/autoscaler-minimum.js'
import type { ReplicaPolicy } from '../../scheduling/policy.js'
import { keyOf } from '../../scheduling/planner-input.js'
import { replicasOf, withReplicas } from '../../scheduling/workload.js'
import type { Copy } from '../../sync/copy.js'
import { DIGEST_ANNOTATION, type Owner } from '../../sync/marks.js'
import { sharedCopyOf } from '../what-to-hold/wanted.js'
import type { Assignment } from './assignment.js'
import { parseStored } from './ledger.js'
import type { Site } from './sites.js'

/** The two contents of a workload whose count is not the schedule's to set. */
export interface LooseCopies {
  readonly uncounted: Copy
  readonly stopped: Copy
}

export const looseCopiesOf = ({ content, ignored }: Copy, owner: Owner): LooseCopies => ({
  uncounted: sharedCopyOf(withReplicas(content, undefined), owner, ignored),
  stopped: sharedCopyOf(withReplicas(content, 0), owner, ignored),
})

/**
 * What an autoscaled workload starts with on each member: the hub's count, divided among those that have
 * its autoscaler, or will with their stage. Each gets at least 1, or its autoscaler would never begin.
 */
export function startingShares(
  workload: KubeObject,
  { shares, json }: Assignment,
  policy: ReplicaPolicy,
): Readonly<Record<string, number>> | undefined {
  if (!shares) return undefined
  const planned = valueAt(parseStored(json), 'maxima')
  const given = [...shares.byMember].map(
    ([name, { copy }]) => [name, valueAt(copy?.content, 'spec', 'maxReplicas')] as const,
  )
  const maxima = Object.fromEntries(
    [...Object.entries(isFields(planned) ? planned : {}), ...given].map(([name, maximum]) => [
      name,
      Number.isSafeInteger(maximum) ? (maximum as number) : 0,
    ]),
  )
  const input = { ...policy, key: keyOf(workload), replicas: replicasOf(workload) }
  return divideMinimum({ ...input, clusters: Object.keys(maxima) }, maxima)
}

/** The copy of a workload on a member that has its autoscaler, or is to scale it in some other way. */
export function looseCopyOn(
  { goal: { previous, wanted }, copies }: Site,
  { uncounted, stopped }: LooseCopies,
  scaling: { readonly initial: number; readonly autoscaled: boolean; readonly followsZero: boolean },
  generation: number | undefined,
): Copy {
  if (uncounted.ignored?.includes('/spec/replicas')) return uncounted
  const { initial, autoscaled, followsZero } = scaling
  // Members follow a change to or from zero. Release 0.1.0 did not, and its copies wait for the next one.
  const isLeftAlone =
    !followsZero ||
    (previous?.revision === wanted.revision?.index &&
      previous?.observedGeneration === generation &&
      own(copies?.get(uncounted.identity)?.metadata.annotations, DIGEST_ANNOTATION) === uncounted.digest)
  if (initial === 0 && !isLeftAlone) return stopped
  return { ...uncounted, looseReplicas: { initial, revives: autoscaled, resumes: !isLeftAlone } }
}

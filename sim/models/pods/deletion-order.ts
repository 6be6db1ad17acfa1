import { countBefore } from '../../../core/objects/count-before.js'
import { compareText, own } from '../../../core/objects/json/fields.js'
import { oldestFirst } from './ownership.js'
import { isPodReady, type Pod, podCondition } from './pod.js'
import type { PodTable } from './pod-table.js'

const DELETION_COST = 'controller.kubernetes.io/pod-deletion-cost'

const progressOf = (pod: Pod): number =>
  !pod.spec.nodeName ? 0 : pod.status?.phase !== 'Running' ? 1 : !isPodReady(pod) ? 2 : 3
const costOf = ({ metadata }: Pod): number => Number(own(metadata.annotations, DELETION_COST)) || 0
const readySince = (pod: Pod): string => podCondition(pod, 'Ready')?.lastTransitionTime ?? ''
const nodeOf = ({ spec }: Pod): string => spec.nodeName ?? ''

/** The least advanced go first; then the cheapest, those on crowded nodes, and the newest. */
const deletionOrder =
  (crowds?: ReadonlyMap<string, number>) =>
  (a: Pod, b: Pod): number =>
    progressOf(a) - progressOf(b) ||
    costOf(a) - costOf(b) ||
    (crowds?.get(nodeOf(b)) ?? 0) - (crowds?.get(nodeOf(a)) ?? 0) ||
    compareText(readySince(b), readySince(a)) ||
    oldestFirst(b, a)

export function inDeletionOrder(pods: readonly Pod[]): readonly Pod[] {
  const crowds = new Map<string, number>()
  for (const pod of pods) crowds.set(nodeOf(pod), (crowds.get(nodeOf(pod)) ?? 0) + 1)
  return pods.toSorted(deletionOrder(crowds))
}

/** The first pods of that order. Crowding does not change the order on one node, so only its first can be among them. */
export function firstToDelete(table: PodTable, count: number): readonly Pod[] {
  const onOneNode = deletionOrder()
  const pods = table.view(
    'by node',
    () => true,
    (a, b) => compareText(nodeOf(a), nodeOf(b)) || onOneNode(a, b),
  )
  const [crowds, candidates] = [new Map<string, number>(), [] as Pod[]]
  for (let start = 0; start < pods.length;) {
    const node = nodeOf(pods[start] as Pod)
    const end = countBefore(pods, (pod) => nodeOf(pod) <= node)
    crowds.set(node, end - start)
    candidates.push(...pods.slice(start, Math.min(start + count, end)))
    start = end
  }
  return candidates.sort(deletionOrder(crowds)).slice(0, count)
}

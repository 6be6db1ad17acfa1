import type { ObjectRef } from '../../../core/objects/object.js'
import { get, list } from '../../../core/programs/client.js'
import type { Program } from '../../../core/programs/program.js'
import { cacheKey } from '../../../core/runtime/caches/object-cache.js'
import { isFinished, POD, type Pod } from './pod.js'

/** Which of a cluster's pods wait, and how many each node runs. Only those that have changed are read again. */
export class Census {
  private readonly waitingPods = new Map<string, Pod>()
  private readonly nodeOfPod = new Map<string, string>()
  private readonly counts = new Map<string, number>()
  private readonly changed = new Map<string, Pick<ObjectRef, 'namespace' | 'name'>>()
  private hasHeard = false
  private isWhole = false

  constructor(private readonly isWaiting: (pod: Pod) => boolean) {}

  /** Call it from a watch of all pods. */
  hear({ metadata: { namespace, name } }: Pod): void {
    this.hasHeard = true
    this.changed.set(cacheKey({ namespace, name }), { namespace, name })
  }

  /** The other methods tell the state as of this call. */
  *catchUp(): Program<void> {
    if (!this.isWhole) return yield* this.takeAfresh()
    for (const [key, ref] of this.changed) {
      this.changed.delete(key)
      this.set(key, yield* get({ ...POD, ...ref }))
    }
  }

  waiting(): Pod[] {
    return [...this.waitingPods.values()]
  }

  runningOn(node: string): number {
    return this.counts.get(node) ?? 0
  }

  private *takeAfresh(): Program<void> {
    // Until the watch has told of a pod, the list may come from the server, and the cache may never show the same.
    const isCached = this.hasHeard
    const pods = yield* list(POD)
    for (const map of [this.waitingPods, this.nodeOfPod, this.counts]) map.clear()
    for (const pod of pods) this.set(cacheKey(pod.metadata), pod)
    this.isWhole = isCached
  }

  private set(key: string, pod: Pod | undefined): void {
    if (pod && this.isWaiting(pod)) this.waitingPods.set(key, pod)
    else this.waitingPods.delete(key)
    const [before, after] = [this.nodeOfPod.get(key), pod && !isFinished(pod) && pod.spec.nodeName]
    if (before) this.counts.set(before, this.runningOn(before) - 1)
    if (!after) return void this.nodeOfPod.delete(key)
    this.counts.set(after, this.runningOn(after) + 1)
    this.nodeOfPod.set(key, after)
  }
}

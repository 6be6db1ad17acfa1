import { availableAtMs, isFinished, isPodReady, isTerminating, type Pod } from '../../pods/pod.js'
import { revisionNameOf } from '../revisions.js'
import type { DaemonSet, welcomeOn } from './daemon-set.js'

/** A node, and the DaemonSet's pods for it, oldest first. */
export interface Post {
  readonly nodeName: string
  readonly welcome: ReturnType<typeof welcomeOn>
  readonly pods: readonly Pod[]
}

interface Steps {
  /** Names of nodes. */
  readonly create: string[]
  readonly remove: Pod[]
}

interface Rollout {
  readonly surge: number
  readonly unavailable: number
  isNew(pod: Pod): boolean
  isAvailable(pod: Pod): boolean
}

const isLive = (pod: Pod): boolean => !isTerminating(pod) && !isFinished(pod)

function rolloutOf({ spec }: DaemonSet, posts: readonly Post[], hash: string, nowMs: number): Rollout {
  const wanted = posts.filter(({ welcome }) => welcome === 'wanted').length
  const resolve = (value: number | string = 0): number =>
    typeof value === 'number' ? value : Math.ceil((Number.parseInt(value, 10) * wanted) / 100)
  const limits = spec.updateStrategy?.type === 'OnDelete' ? undefined : spec.updateStrategy?.rollingUpdate
  return {
    surge: resolve(limits?.maxSurge),
    unavailable: resolve(limits?.maxUnavailable),
    isNew: (pod) => revisionNameOf(pod) === hash,
    isAvailable: (pod) => availableAtMs(pod, spec.minReadySeconds) <= nowMs,
  }
}

/** One pod a node, or during a surge an old and a new one until the new is available. */
function surplusAt({ welcome, pods }: Post, { surge, isNew, isAvailable }: Rollout): readonly Pod[] {
  if (welcome === 'unwanted') return pods.filter((pod) => !isTerminating(pod))
  const live = pods.filter(isLive)
  const [fresh, old] = [live.find(isNew), live.find((pod) => !isNew(pod))]
  const isRelieved = fresh && old && (!isPodReady(old) || isAvailable(fresh))
  const kept = surge === 0 ? [live[0]] : isRelieved ? [fresh] : [fresh, old]
  return pods.filter((pod) => !isTerminating(pod) && !kept.includes(pod))
}

/** Old pods that do not serve are replaced at once, and the others as far as the limits allow. */
function rollingSteps(posts: readonly Post[], { surge, unavailable, isNew, isAvailable }: Rollout): Steps {
  const [idle, serving]: [Post[], Post[]] = [[], []]
  let underWay = 0
  for (const post of posts) {
    const live = post.pods.filter(isLive)
    const [only] = live
    if (!only || live.length > 1) underWay += Number(post.welcome === 'wanted' || live.length > 1)
    else if (isNew(only)) underWay += Number(!isAvailable(only))
    else (isAvailable(only) ? serving : idle).push(post)
  }
  if (surge === 0) {
    const room = Math.max(0, Math.max(unavailable, 1) - underWay - idle.length)
    return {
      create: [],
      remove: [...idle, ...serving.slice(0, room)].flatMap(({ pods }) => pods.filter(isLive)),
    }
  }
  const isWanted = ({ welcome }: Post): boolean => welcome === 'wanted'
  const next = [...idle.filter(isWanted), ...serving.filter(isWanted).slice(0, Math.max(0, surge - underWay))]
  return { create: next.map(({ nodeName }) => nodeName), remove: [] }
}

/** What to do now: first give each node the pods that it should have, and then update them. */
export function nextSteps(set: DaemonSet, posts: readonly Post[], hash: string, nowMs: number): Steps {
  const rollout = rolloutOf(set, posts, hash, nowMs)
  const empty = posts.filter(({ welcome, pods }) => welcome === 'wanted' && pods.length === 0)
  const remove = posts.flatMap((post) => surplusAt(post, rollout))
  const isSettled = empty.length + remove.length === 0
  if (isSettled && set.spec.updateStrategy?.type !== 'OnDelete') return rollingSteps(posts, rollout)
  return { create: empty.map(({ nodeName }) => nodeName), remove }
}

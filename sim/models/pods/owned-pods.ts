import * as E from 'fp-ts/lib/Either.js'
import { identityOf, type Reference } from '../../../core/objects/object.js'
import { formatTime } from '../../../core/objects/text/time.js'
import { create, remove } from '../../../core/programs/client.js'
import { ownedBy } from '../../../core/programs/lifecycle/ownership.js'
import { all, fail, memory, now, type Program, recordEvent } from '../../../core/programs/program.js'
import { claim, type Workload } from './ownership.js'
import { isTerminating, POD, type Pod, type PodTemplate } from './pod.js'
import { expecting } from './writes.js'
import { valueAt } from '../../../core/objects/json/fields.js'

/** What an owner has done that its cache may not show. An answered create shows at once. */
interface Unseen {
  /** By name, which pod was deleted and when. */
  readonly deletions: Map<string, { readonly uid: string | undefined; readonly deletionTimestamp: string }>
  /** Creates that were sent and never confirmed. They may have landed. */
  doubtfulCreates: number
}

const unseenByOwner = (): Map<string, Unseen> => new Map()

export function* unseenOf(owner: Workload): Program<Unseen> {
  const known = yield* memory(unseenByOwner)
  const unseen = known.get(identityOf(owner)) ?? { deletions: new Map(), doubtfulCreates: 0 }
  known.set(identityOf(owner), unseen)
  return unseen
}

export function* forgetOwner(owner: Reference): Program<void> {
  ;(yield* memory(unseenByOwner)).delete(identityOf(owner))
}

/** The most that Kubernetes supports in one cluster. Making more would take hours. */
const MAX_PODS = 150_000

export function checkPodCount(count: number): void {
  if (count <= MAX_PODS) return
  const refusal = new RangeError(`${count} pods are more than the simulator's limit of ${MAX_PODS}`)
  // The cause is in the user's object, so the model's own frames would only mislead.
  throw Object.assign(refusal, { stack: undefined })
}

/** The cache's pod of that name, as terminating if the owner has deleted it. Forgets a deletion that the cache shows. */
export function asDeleted({ deletions }: Unseen, name: string, pod: Pod | undefined): Pod | undefined {
  const deletion = deletions.get(name)
  if (deletion && pod && pod.metadata.uid === deletion.uid && !isTerminating(pod))
    return { ...pod, metadata: { ...pod.metadata, ...deletion } }
  deletions.delete(name)
  return pod
}

/** The owner's pods, never behind its own writes: those that it has deleted show as terminating. */
export function* podsOf(owner: Workload, belongs?: (pod: Pod) => boolean): Program<readonly Pod[]> {
  checkPodCount(Number(valueAt(owner.spec, 'replicas') ?? 0))
  const unseen = yield* unseenOf(owner)
  let pods = yield* claim(owner, POD, { belongs })
  if (unseen.doubtfulCreates > 0) {
    const cached = new Set(pods.map(({ metadata }) => metadata.uid))
    pods = yield* claim(owner, POD, { belongs, live: true })
    if (pods.every(({ metadata }) => cached.has(metadata.uid))) unseen.doubtfulCreates = 0
    return pods
  }
  if (unseen.deletions.size === 0) return pods
  const names = new Set(pods.map(({ metadata }) => metadata.name))
  for (const name of unseen.deletions.keys()) if (!names.has(name)) unseen.deletions.delete(name)
  return pods.map((pod) => asDeleted(unseen, pod.metadata.name, pod) ?? pod)
}

function* reportRefusal(owner: Workload, podName: string, cause: string): Program<void> {
  const note = podName
    ? `create Pod ${podName} in ${owner.kind} ${owner.metadata.name} failed error: ${cause}`
    : `Error creating: ${cause}`
  // In a namespace that is being deleted, nothing can be created and nothing is amiss.
  if (!cause.endsWith('is being terminated'))
    yield* recordEvent(owner, { type: 'Warning', reason: 'FailedCreate', note })
}

/** Without a name, the server generates one. */
export function* createPod(
  owner: Workload,
  template: PodTemplate,
  name = '',
  generateName: string = owner.metadata.name.length < 253 ? `${owner.metadata.name}-` : owner.metadata.name,
): Program<Pod> {
  const { labels, annotations, finalizers } = template.metadata ?? {}
  const metadata = {
    name,
    generateName,
    namespace: owner.metadata.namespace,
    ...(labels && { labels }),
    ...(annotations && { annotations }),
    ...(finalizers && { finalizers }),
  }
  const unseen = yield* unseenOf(owner)
  unseen.doubtfulCreates++
  const created = yield* expecting(
    ['Refused'],
    create(ownedBy(owner, { ...POD, metadata, spec: template.spec })),
  )
  unseen.doubtfulCreates--
  if (E.isRight(created)) return created.right
  yield* reportRefusal(owner, name, created.left.message)
  return yield* fail(created.left)
}

/** One goes ahead, so that a template that is refused costs one request. */
export function* oneThenAll([first, ...others]: readonly Program<Pod>[]): Program<readonly Pod[]> {
  return first ? [yield* first, ...(yield* all(others))] : []
}

export function* deletePod(owner: Workload, pod: Pod): Program<void> {
  yield* remove(pod)
  const [{ name, uid }, deletionTimestamp] = [pod.metadata, formatTime(yield* now())]
  ;(yield* unseenOf(owner)).deletions.set(name, { uid, deletionTimestamp })
}

import { PersistentVolumeClaim, type Volume } from '../../../../core/kinds/index.js'
import { jsonEqual } from '../../../../core/objects/json/fields.js'
import { identityOf, refOf } from '../../../../core/objects/object.js'
import { create, get } from '../../../../core/programs/client.js'
import { controllerOf, ownedBy } from '../../../../core/programs/lifecycle/ownership.js'
import { type Source, watch } from '../../../../core/programs/controller.js'
import { all, follow, type Program } from '../../../../core/programs/program.js'
import { otherOwners, setOwners } from '../../pods/ownership.js'
import { isTerminating, type Pod } from '../../pods/pod.js'
import type { PodTable } from '../../pods/pod-table.js'
import { ordinalOf, type StatefulSet } from './stateful-set.js'

const claimsFor = (set: StatefulSet, podName: string): (readonly [volume: string, PersistentVolumeClaim])[] =>
  (set.spec.volumeClaimTemplates ?? []).map(({ metadata: template, spec }) => {
    const metadata = {
      name: `${template.name}-${podName}`,
      namespace: set.metadata.namespace,
      labels: { ...template.labels, ...set.spec.selector.matchLabels },
      annotations: template.annotations,
    }
    return [template.name, { ...PersistentVolumeClaim, metadata, spec }]
  })

/** Makes the pod's claims, unless an earlier pod of its name left them, and gives their volumes. */
export function* claimVolumes(set: StatefulSet, podName: string): Program<readonly Volume[]> {
  const volumes = []
  for (const [name, claim] of claimsFor(set, podName)) {
    if (!(yield* get(claim))) yield* create(claim, { fieldManager: 'kube-controller-manager' })
    volumes.push({ name, persistentVolumeClaim: { claimName: claim.metadata.name } })
  }
  return volumes
}

const isWaiting = (pod: Pod): boolean => !pod.spec.nodeName && !isTerminating(pod)

/**
 * Gives the pod's claims the owner that they are to be deleted with, under the set's retention policy. A pod
 * that still waits gets new claims for those that have gone.
 */
function* tendClaims(set: StatefulSet, pod: Pod): Program<void> {
  const { persistentVolumeClaimRetentionPolicy: policy, ordinals, replicas } = set.spec
  const position = ordinalOf(set, pod) - (ordinals?.start ?? 0)
  const goesWithPod = policy?.whenScaled === 'Delete' && (position < 0 || position >= replicas)
  const owner = goesWithPod ? pod : policy?.whenDeleted === 'Delete' ? set : undefined
  const wanted = claimsFor(set, pod.metadata.name).map(([, claim]) => claim)
  if (isWaiting(pod)) {
    yield* follow(...wanted.map(refOf))
    yield* claimVolumes(set, pod.metadata.name)
  }
  for (const each of wanted) {
    const claim = yield* get<PersistentVolumeClaim>(each)
    if (!claim) continue
    const ownerReferences = otherOwners(claim, set).filter(({ uid }) => uid !== pod.metadata.uid)
    const free = { ...claim, metadata: { ...claim.metadata, ownerReferences } }
    const owners = (owner && !controllerOf(free) ? ownedBy(owner, free) : free).metadata.ownerReferences
    if (!jsonEqual(owners, claim.metadata.ownerReferences ?? [])) yield* setOwners(claim, owners)
  }
}

/** Tends a pod's claims again only once they, the pod or its set's spec have changed. */
export class ClaimTender {
  private readonly tendedGenerations = new WeakMap<PodTable, number | undefined>()
  /** By claim, what makes its pod due again. */
  private readonly reminders = new Map<string, () => void>()

  /** The controller must have it among its watches. */
  readonly watch: Source = watch(PersistentVolumeClaim, {
    targets: (claim) => {
      this.reminders.get(identityOf(claim))?.()
      this.reminders.delete(identityOf(claim))
      return []
    },
  })

  tend(set: StatefulSet, pods: PodTable): Program<unknown> {
    const changed = pods.takeChanged()
    const isNewSpec = this.tendedGenerations.get(pods) !== set.metadata.generation
    this.tendedGenerations.set(pods, set.metadata.generation)
    const due = isNewSpec ? pods.view('all', () => true) : changed
    return all(due.map((pod) => this.tendOne(set, pod, () => pods.touch(pod.metadata.name))))
  }

  private *tendOne(set: StatefulSet, pod: Pod, remind: () => void): Program<void> {
    // Noted first, so that a change in the meantime is not missed.
    for (const [, claim] of claimsFor(set, pod.metadata.name)) this.reminders.set(identityOf(claim), remind)
    // What it follows lasts for one pass.
    if (isWaiting(pod)) remind()
    try {
      yield* tendClaims(set, pod)
    } catch (thrown) {
      remind()
      throw thrown
    }
  }
}

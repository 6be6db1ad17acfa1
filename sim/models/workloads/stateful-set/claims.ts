import { PersistentVolumeClaim, type Volume } from '../../../../core/kinds/index.js'
import { jsonEqual } from '../../../../core/objects/json/fields.js'
import { identityOf, refOf } from '../../../../core/objects/object.js'
import { create, get } from '../../../../core/programs/client.js'
import { controllerOf, ownedBy } from '../../../../core/programs/lifecycle/ownership.js'
import { type Source, watch } from '../../../../core/programs/controller.js'
import { all, follow, type Program } from '../../../../core/programs/program.js'
import { otherOwners, setOwners } from '../../pods/ownership.js'
import { isTerminating, type Pod } from '../../pods/pod.js'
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
  private readonly tendedGenerations = new WeakMap<Pod, number | undefined>()
  private readonly podsByClaim = new Map<string, Pod>()

  /** The controller must have it among its watches. */
  readonly watch: Source = watch(PersistentVolumeClaim, {
    targets: (claim) => {
      const pod = this.podsByClaim.get(identityOf(claim))
      if (pod) this.tendedGenerations.delete(pod)
      this.podsByClaim.delete(identityOf(claim))
      return []
    },
  })

  tend(set: StatefulSet, pods: readonly Pod[]): Program<unknown> {
    const isDue = (pod: Pod): boolean =>
      isWaiting(pod) || this.tendedGenerations.get(pod) !== set.metadata.generation
    return all(pods.filter(isDue).map((pod) => this.tendOne(set, pod)))
  }

  private *tendOne(set: StatefulSet, pod: Pod): Program<void> {
    // Noted first, so that a change in the meantime undoes it.
    this.tendedGenerations.set(pod, set.metadata.generation)
    for (const [, claim] of claimsFor(set, pod.metadata.name)) this.podsByClaim.set(identityOf(claim), pod)
    try {
      yield* tendClaims(set, pod)
    } catch (thrown) {
      this.tendedGenerations.delete(pod)
      throw thrown
    }
  }
}

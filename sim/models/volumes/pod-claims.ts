import { refOf } from '../../../core/objects/object.js'
import { create, get, list } from '../../../core/programs/client.js'
import { type Controller, type Target, watch } from '../../../core/programs/controller.js'
import { ownedBy } from '../../../core/programs/lifecycle/ownership.js'
import { follow, type Program } from '../../../core/programs/program.js'
import { isTerminating, POD, type Pod } from '../pods/pod.js'
import { dropFinalizer, retryingRaces } from '../pods/writes.js'
import { CLAIM, claimNamesOf } from './storage.js'

const PROTECTION = 'kubernetes.io/pvc-protection'

function* release(target: Target): Program<void> {
  const claim = yield* get({ ...target, ...CLAIM })
  if (!claim || !isTerminating(claim) || !claim.metadata.finalizers?.includes(PROTECTION)) return
  const { namespace, name } = claim.metadata
  // A pod that has ended still holds its claims, but one that has no node never had them.
  const uses = (pod: Pod): boolean => !!pod.spec.nodeName && claimNamesOf(pod).includes(name)
  yield* follow({ ...POD, namespace })
  for (const live of [false, true]) if ((yield* list(POD, { namespace, live })).some(uses)) return
  yield* dropFinalizer(claim, PROTECTION)
}

/** Lets a deleted claim go once no pod uses it. */
export const claimProtector: Controller = {
  name: 'pvc-protection-controller',
  watches: [watch(CLAIM, { targets: (claim) => (isTerminating(claim) ? [refOf(claim)] : []) })],
  reconcile: (target) => retryingRaces(release(target)),
}

function* makeClaims(target: Target): Program<void> {
  const pod = yield* get({ ...target, ...POD })
  if (!pod || isTerminating(pod)) return
  for (const { name, ephemeral } of pod.spec.volumes ?? []) {
    if (!ephemeral?.volumeClaimTemplate) continue
    const { metadata: { labels, annotations } = {}, spec } = ephemeral.volumeClaimTemplate
    const metadata = { name: `${target.name}-${name}`, namespace: target.namespace, labels, annotations }
    const claim = { ...CLAIM, metadata, spec }
    yield* follow(refOf(claim))
    if (!(yield* get(claim))) yield* create(ownedBy(pod, claim))
  }
}

const hasEphemeralVolume = ({ spec }: Pod): boolean => !!spec.volumes?.some(({ ephemeral }) => ephemeral)

/** Gives each `ephemeral` volume a claim that goes with its pod. */
export const ephemeralClaimMaker: Controller = {
  name: 'ephemeral-volume-controller',
  watches: [watch(POD, { targets: (pod) => (hasEphemeralVolume(pod) ? [refOf(pod)] : []) })],
  reconcile: (target) => retryingRaces(makeClaims(target)),
}

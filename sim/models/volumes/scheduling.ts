import { StorageClass } from '../../../core/kinds/index.js'
import type { Node } from '../../../core/nodes/node.js'
import { get, list, update } from '../../../core/programs/client.js'
import { follow, type Program } from '../../../core/programs/program.js'
import { classOf } from '../../apiserver/kinds/storage/claim-admission.js'
import { isSelected } from '../pods/node-affinity.js'
import { isTerminating, type Pod } from '../pods/pod.js'
import type { Needs } from '../pods/scheduler.js'
import { freeVolumes, reservedVolume } from './matching.js'
import {
  annotated,
  annotationOf,
  canProvision,
  CLAIM,
  type Claim,
  claimNamesOf,
  reserve,
  SELECTED_NODE,
  VOLUME,
  type Volume,
  waitsForConsumer,
} from './storage.js'

const reaches = (node: Node, volume: Volume | undefined): boolean =>
  isSelected(node, volume?.spec.nodeAffinity?.required)

interface Waiting {
  readonly claim: Claim
  readonly storageClass: StorageClass
}

/** For each claim a volume that the node reaches, or undefined for one to be provisioned. */
function planFor(
  node: Node,
  waiting: readonly Waiting[],
  volumes: readonly Volume[],
): ReadonlyMap<Claim, Volume | undefined> | undefined {
  const plan = new Map<Claim, Volume | undefined>()
  for (const { claim, storageClass } of waiting) {
    const isOpen = (each: Volume): boolean => reaches(node, each) && ![...plan.values()].includes(each)
    const free = annotationOf(claim, SELECTED_NODE) ? [] : freeVolumes(volumes, claim)
    const volume = reservedVolume(volumes, claim) ?? free.find(isOpen)
    if (volume ? !reaches(node, volume) : !canProvision(storageClass)) return undefined
    plan.set(claim, volume)
  }
  return plan
}

function* carryOut(plan: ReadonlyMap<Claim, Volume | undefined> | undefined, node: Node): Program<void> {
  for (const [claim, volume] of plan ?? []) {
    if (volume) yield* reserve(volume, claim)
    else if (!annotationOf(claim, SELECTED_NODE))
      yield* update(annotated(claim, { [SELECTED_NODE]: node.metadata.name }))
  }
}

/** Its reasons are in the real scheduler's words. */
export function* needsOf(pod: Pod): Program<Needs> {
  const [names, { namespace }] = [new Set(claimNamesOf(pod)), pod.metadata]
  if (names.size === 0) return {}
  yield* follow({ ...CLAIM, namespace }, VOLUME, StorageClass)
  const classes = yield* list(StorageClass)
  const [bound, waiting]: [(Volume | undefined)[], Waiting[]] = [[], []]
  let nodeName: string | undefined
  for (const name of names) {
    const claim = yield* get({ ...CLAIM, namespace, name })
    const [called, volumeName] = [`persistentvolumeclaim "${name}"`, claim?.spec.volumeName]
    if (!claim) return { obstacle: `${called} not found` }
    if (claim.status?.phase === 'Lost')
      return { obstacle: `${called} bound to non-existent persistentvolume "${volumeName}"` }
    if (isTerminating(claim)) return { obstacle: `${called} is being deleted` }
    const storageClass = classes.find(({ metadata }) => metadata.name === classOf(claim))
    const volume = volumeName ? yield* get({ ...VOLUME, name: volumeName }) : undefined
    nodeName ??= annotationOf(claim, SELECTED_NODE)
    if (claim.status?.phase === 'Bound' && volume) bound.push(volume)
    else if (storageClass && waitsForConsumer(storageClass)) waiting.push({ claim, storageClass })
    else return { obstacle: 'pod has unbound immediate PersistentVolumeClaims' }
  }
  const volumes = waiting.length > 0 ? yield* list(VOLUME) : []
  const objection = (node: Node): string | undefined => {
    if (!bound.every((volume) => reaches(node, volume)))
      return "node(s) didn't match PersistentVolume's node affinity"
    return planFor(node, waiting, volumes)
      ? undefined
      : "node(s) didn't find available persistent volumes to bind"
  }
  const prepare = (node: Node): Program<void> => carryOut(planFor(node, waiting, volumes), node)
  return { objection, nodeName, ...(waiting.length > 0 && { prepare }) }
}

import { jsonEqual, own } from '../../../../core/objects/json/fields.js'
import type { Labels } from '../../../../core/objects/object.js'
import { remove, update } from '../../../../core/programs/client.js'
import type { Program } from '../../../../core/programs/program.js'
import { claim, oldestFirst, templateHash, createHashed } from '../../pods/ownership.js'
import { isTerminating, type PodTemplate } from '../../pods/pod.js'
import { REPLICA_SET, type ReplicaSet } from '../replica-set.js'
import { unlessZero } from '../../pods/writes.js'
import {
  type Deployment,
  DESIRED_REPLICAS,
  type Generations,
  leewayOf,
  MAX_REPLICAS,
  REVISION,
  revisionOf,
  sizeOf,
  UNLIMITED,
} from './deployment.js'
import { latestSize, type Sizes } from './sizes.js'

const HASH_LABEL = 'pod-template-hash'
const REVISION_HISTORY = 'deployment.kubernetes.io/revision-history'
const MAX_REMEMBERED_REVISIONS = 200
const MAX_NAME_LENGTH = 253
const NEVER_COPIED = new Set([
  'kubectl.kubernetes.io/last-applied-configuration',
  'deprecated.deployment.rollback.to',
  REVISION,
  REVISION_HISTORY,
  DESIRED_REPLICAS,
  MAX_REPLICAS,
])

const withHash = (template: PodTemplate, hash: string): PodTemplate => ({
  ...template,
  metadata: { ...template.metadata, labels: { ...template.metadata?.labels, [HASH_LABEL]: hash } },
})

const hasTemplateOf = (deployment: Deployment, set: ReplicaSet): boolean =>
  jsonEqual(withHash(deployment.spec.template, ''), withHash(set.spec.template, ''))

export function* generationsOf(deployment: Deployment): Program<Generations> {
  const sets = (yield* claim(deployment, REPLICA_SET)).sort(
    (a, b) => revisionOf(a) - revisionOf(b) || oldestFirst(a, b),
  )
  const latest = sets.findLast((set) => hasTemplateOf(deployment, set))
  return { latest, old: sets.filter((set) => set !== latest) }
}

const sizeAnnotations = (deployment: Deployment): Labels => ({
  [DESIRED_REPLICAS]: String(deployment.spec.replicas),
  [MAX_REPLICAS]: String(deployment.spec.replicas + leewayOf(deployment).surge),
})

/** The Deployment's annotations are added and never taken away. A rollback gets a new revision. */
function latestAnnotations(deployment: Deployment, { latest, old }: Generations): Labels {
  const copied = Object.entries(deployment.metadata.annotations ?? {}).filter(
    ([key]) => !NEVER_COPIED.has(key),
  )
  const annotations = { ...latest?.metadata.annotations, ...Object.fromEntries(copied) }
  const [held, next] = [latest ? revisionOf(latest) : 0, Math.max(0, ...old.map(revisionOf)) + 1]
  if (held >= next) return annotations
  const history = [...(own(annotations, REVISION_HISTORY)?.split(',') ?? []), held].slice(
    -MAX_REMEMBERED_REVISIONS,
  )
  return { ...annotations, [REVISION]: String(next), ...(held > 0 && { [REVISION_HISTORY]: history.join() }) }
}

export function* refreshLatest(deployment: Deployment, generations: Generations): Program<Generations> {
  const { latest, old } = generations
  if (!latest) return generations
  const annotations = latestAnnotations(deployment, generations)
  const minReadySeconds = unlessZero(deployment.spec.minReadySeconds ?? 0)
  if (jsonEqual(annotations, latest.metadata.annotations) && minReadySeconds === latest.spec.minReadySeconds)
    return generations
  const metadata = { ...latest.metadata, annotations }
  return { latest: yield* update({ ...latest, metadata, spec: { ...latest.spec, minReadySeconds } }), old }
}

export function* createLatest(deployment: Deployment, generations: Generations): Program<ReplicaSet> {
  const { metadata, spec, status } = deployment
  const hash = templateHash(spec.template, status?.collisionCount)
  const template = withHash(spec.template, hash)
  const wanted: ReplicaSet = {
    ...REPLICA_SET,
    metadata: {
      name: `${metadata.name.slice(0, MAX_NAME_LENGTH - hash.length - 1).replace(/\.$/, '')}-${hash}`,
      namespace: metadata.namespace,
      labels: template.metadata?.labels,
      annotations: { ...latestAnnotations(deployment, generations), ...sizeAnnotations(deployment) },
    },
    spec: {
      replicas: latestSize(deployment, generations),
      minReadySeconds: spec.minReadySeconds,
      selector: { ...spec.selector, matchLabels: { ...spec.selector.matchLabels, [HASH_LABEL]: hash } },
      template,
    },
  }
  return yield* createHashed(deployment, wanted, (holder) => hasTemplateOf(deployment, holder))
}

function* resized(deployment: Deployment, set: ReplicaSet, sizes: Sizes): Program<ReplicaSet> {
  const replicas = sizes.get(set)
  if (replicas === undefined) return set
  const annotations = { ...set.metadata.annotations, ...sizeAnnotations(deployment) }
  if (replicas === sizeOf(set) && jsonEqual(annotations, set.metadata.annotations)) return set
  return yield* update({
    ...set,
    metadata: { ...set.metadata, annotations },
    spec: { ...set.spec, replicas },
  })
}

export function* resize(
  deployment: Deployment,
  generations: Generations,
  sizes: Sizes,
): Program<Generations> {
  if (sizes.size === 0) return generations
  const old: ReplicaSet[] = []
  for (const set of generations.old) old.push(yield* resized(deployment, set, sizes))
  return { latest: generations.latest && (yield* resized(deployment, generations.latest, sizes)), old }
}

export function* pruneHistory({ spec }: Deployment, old: readonly ReplicaSet[]): Program<void> {
  const standing = old.filter((set) => !isTerminating(set))
  for (const set of standing.slice(
    0,
    Math.max(0, standing.length - (spec.revisionHistoryLimit ?? UNLIMITED)),
  )) {
    const isEmpty =
      sizeOf(set) === 0 && !set.status?.replicas && set.status?.observedGeneration === set.metadata.generation
    if (isEmpty) yield* remove(set, { resourceVersion: set.metadata.resourceVersion })
  }
}

import { jsonEqual } from '../../../../core/objects/json/fields.js'
import type { TypedKind, TypedObject } from '../../../../core/objects/typed/typed-kind.js'
import { remove, update } from '../../../../core/programs/client.js'
import type { Program } from '../../../../core/programs/program.js'
import { claim, templateHash, createHashed } from '../../pods/ownership.js'
import type { Pod, PodTemplate } from '../../pods/pod.js'
import { revisionNameOf, type StatefulSet } from './stateful-set.js'

export const CONTROLLER_REVISION: TypedKind<Revision> = { apiVersion: 'apps/v1', kind: 'ControllerRevision' }

export type Revision = TypedObject<
  'apps/v1',
  'ControllerRevision',
  {
    readonly revision: number
    /** A strategic merge patch that restores the template, as `kubectl rollout undo` expects. */
    readonly data: { readonly spec: { readonly template: PodTemplate & { readonly $patch: 'replace' } } }
  }
>

export interface History {
  /** What the pods ran when a rollout was last complete. */
  readonly current: Revision
  readonly latest: Revision
  readonly all: readonly Revision[]
}

const dataOf = ({ spec }: StatefulSet): Revision['data'] => ({
  spec: { template: { ...spec.template, $patch: 'replace' } },
})

function* createRevision(set: StatefulSet, revision: number): Program<Revision> {
  const { metadata, spec, status } = set
  const hash = templateHash(spec.template, status?.collisionCount)
  const wanted: Revision = {
    ...CONTROLLER_REVISION,
    metadata: {
      name: `${metadata.name}-${hash}`,
      namespace: metadata.namespace,
      labels: { ...spec.template.metadata?.labels, 'controller.kubernetes.io/hash': hash },
      annotations: metadata.annotations,
    },
    data: dataOf(set),
    revision,
  }
  return yield* createHashed(set, wanted, (holder) => jsonEqual(holder.data, wanted.data))
}

/** The set's revisions, with one for its present template as the newest. */
export function* historyOf(set: StatefulSet): Program<History> {
  const all = (yield* claim(set, CONTROLLER_REVISION)).sort((a, b) => a.revision - b.revision)
  const [data, next] = [dataOf(set), (all.at(-1)?.revision ?? 0) + 1]
  let latest = all.findLast((each) => jsonEqual(each.data, data))
  if (!latest) latest = yield* createRevision(set, next)
  else if (latest !== all.at(-1)) latest = yield* update({ ...latest, revision: next })
  return {
    all,
    latest,
    current: all.find(({ metadata }) => metadata.name === set.status?.currentRevision) ?? latest,
  }
}

export function* pruneRevisions(set: StatefulSet, history: History, pods: readonly Pod[]): Program<void> {
  const { revisionHistoryLimit = Infinity } = set.spec
  if (history.all.length <= revisionHistoryLimit) return
  const used = new Set([
    history.current.metadata.name,
    history.latest.metadata.name,
    ...pods.map(revisionNameOf),
  ])
  const unused = history.all.filter(({ metadata }) => !used.has(metadata.name))
  for (const each of unused.slice(0, Math.max(0, unused.length - revisionHistoryLimit))) yield* remove(each)
}

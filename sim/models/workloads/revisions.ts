import { jsonEqual, own } from '../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../core/objects/object.js'
import type { TypedKind, TypedObject } from '../../../core/objects/typed/typed-kind.js'
import { remove, update } from '../../../core/programs/client.js'
import type { Program } from '../../../core/programs/program.js'
import { claim, templateHash, createHashed, type Workload } from '../pods/ownership.js'
import type { PodTemplate } from '../pods/pod.js'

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
  readonly latest: Revision
  readonly all: readonly Revision[]
}

export const REVISION_LABEL = 'controller-revision-hash'

export const revisionNameOf = ({ metadata }: KubeObject): string | undefined =>
  own(metadata.labels, REVISION_LABEL)

const dataOf = ({ spec }: Workload): Revision['data'] => ({
  spec: { template: { ...spec.template, $patch: 'replace' } },
})

function* createRevision(set: Workload, hashLabel: string, revision: number): Program<Revision> {
  const { metadata, spec, status } = set
  const hash = templateHash(spec.template, status?.collisionCount)
  const wanted: Revision = {
    ...CONTROLLER_REVISION,
    metadata: {
      name: `${metadata.name}-${hash}`,
      namespace: metadata.namespace,
      labels: { ...spec.template.metadata?.labels, [hashLabel]: hash },
      annotations: metadata.annotations,
    },
    data: dataOf(set),
    revision,
  }
  return yield* createHashed(set, wanted, (holder) => jsonEqual(holder.data, wanted.data))
}

/** The set's revisions, with one for its present template as the newest. */
export function* historyOf(set: Workload, hashLabel: string): Program<History> {
  const all = (yield* claim(set, CONTROLLER_REVISION)).sort((a, b) => a.revision - b.revision)
  const [data, next] = [dataOf(set), (all.at(-1)?.revision ?? 0) + 1]
  let latest = all.findLast((each) => jsonEqual(each.data, data))
  if (!latest) latest = yield* createRevision(set, hashLabel, next)
  else if (latest !== all.at(-1)) latest = yield* update({ ...latest, revision: next })
  return { all, latest }
}

/** Deletes the oldest of the revisions that are not in use, until at most `limit` of those are left. */
export function* pruneRevisions(
  { all }: History,
  isUsed: (revision: Revision) => boolean,
  limit: number,
): Program<void> {
  const unused = all.filter((each) => !isUsed(each))
  for (const each of unused.slice(0, Math.max(0, unused.length - limit))) yield* remove(each)
}

// Two lists are written whole, although members add to them: an account's pull secrets and a Pod's tolerations.

import { itemsAt, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { groupKind, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import type { OurWrite } from '../../invariant.js'
import { ourSetIn } from '../model/field-sets.js'
import { annotationOf, markedOwner } from '../model/marks.js'
import { isTarget } from '../model/placement.js'
import type { Chronicle } from '../past/chronicle.js'
import { pullSecretsOf } from '../past/copy-record.js'

/** The hub's object in each revision that the writer may be running. None if a spec may reshape it. */
function plainSourcesOf(chronicle: Chronicle, cluster: string, body: KubeObject): KubeObject[] {
  const sources = chronicle.statesOf(markedOwner(body) ?? '').map((state) => {
    const revision = state && chronicle.revisionGiven(state, cluster)
    const { ignoreFields = [], overrides = [] } = state ? chronicle.withOverridesOf(state, revision).spec : {}
    const isReshaped = [...ignoreFields, ...overrides].some(({ target }) => isTarget(target, body))
    return isReshaped ? undefined : revision?.content()?.resources.get(identityOf(body))
  })
  return sources.every((source) => source !== undefined) ? sources : []
}

function wrongPullSecrets(
  chronicle: Chronicle,
  { cluster, before }: OurWrite,
  body: KubeObject,
  sources: readonly KubeObject[],
): string | undefined {
  const [sent, present, hubs] = [pullSecretsOf(body), pullSecretsOf(before), sources.flatMap(pullSecretsOf)]
  const mark = annotationOf(body, 'placed-pull-secrets')
  if (sent.length > 0 && mark === undefined) return "does not say which pull secrets are the hub's"
  const isIntact =
    annotationOf(before, 'placed-digest') === annotationOf(body, 'placed-digest') &&
    hubs.every((name) => present.includes(name))
  if (sent.length > 0 && isIntact && !jsonEqual(sent, present))
    return "changes a list of pull secrets that has all the hub's"
  // Where the hub has none, and none of its earlier ones are left, the list is the member's alone.
  const isMembersOwn = (copy: KubeObject): boolean =>
    !!ourSetIn(copy) &&
    !ourSetIn(copy)?.['f:imagePullSecrets'] &&
    (annotationOf(copy, 'placed-pull-secrets') ?? '[]') === '[]' &&
    present.every((name) => chronicle.copyRecord(cluster, copy).appended.has(name))
  return hubs.length === 0 && mark === '[]' && (!before || isMembersOwn(before))
    ? "claims pull secrets that are all the member's"
    : undefined
}

const toleratedBy = (pod: KubeObject): string[] =>
  itemsAt(pod.spec, 'tolerations').map((toleration) => String(valueAt(toleration, 'key')))

/** Beside the hub's, a Pod is sent only the tolerations that admission gives to all. */
function strayToleration(body: KubeObject, sources: readonly KubeObject[]): string | undefined {
  // Release 0.1.0 also sent what the hub's admission had added, as a priority shows, and a Pod may lose none of that.
  const isInherited = valueAt(body.spec, 'priority') !== undefined
  if (isInherited && sources.some((source) => toleratedBy(source).length === 0)) return undefined
  const hubs = sources.flatMap(toleratedBy)
  const stray = toleratedBy(body).find((key) => !hubs.includes(key) && !key.startsWith('node.kubernetes.io/'))
  return stray && `tolerates ${stray}, which the hub's does not`
}

export function wrongSharedList(chronicle: Chronicle, write: OurWrite, body: KubeObject): string | undefined {
  const kind = groupKind(body)
  const sources = ['/Pod', '/ServiceAccount'].includes(kind)
    ? plainSourcesOf(chronicle, write.cluster, body)
    : []
  if (sources.length === 0) return undefined
  return kind === '/Pod' ? strayToleration(body, sources) : wrongPullSecrets(chronicle, write, body, sources)
}

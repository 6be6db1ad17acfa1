import { isFields, itemsAt, valueAt } from '../../../../core/objects/json/fields.js'
import {
  describeRef,
  groupKind,
  identityOf,
  type KubeObject,
  type ObjectRef,
} from '../../../../core/objects/object.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import type { Served } from '../../../world/served.js'
import type { BuiltInInvariant, OurWrite } from '../../invariant.js'
import { ourSetIn } from '../model/field-sets.js'
import { annotationOf, isKept, markedOwner, OUR_MANAGER } from '../model/marks.js'
import { contains } from '../model/paths.js'
import type { Chronicle } from '../past/chronicle.js'
import { pullSecretsOf } from '../past/copy-record.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'
import type { Placement } from '../model/placement.js'

/** The hub's object, as each revision that the writer may be running has it. */
function sourcesOf(chronicle: Chronicle, cluster: string, body: KubeObject): unknown[] {
  return chronicle
    .statesOf(annotationOf(body, 'placed-by') ?? '')
    .map(
      (state) => state && chronicle.revisionGiven(state, cluster)?.content()?.sources.get(identityOf(body)),
    )
}

function wrongMark(chronicle: Chronicle, cluster: string, body: KubeObject): string | undefined {
  const missing = ['placed-by-uid', 'placed-digest'].find((mark) => !annotationOf(body, mark))
  if (missing) return `lacks the mark ${missing}`
  const sources = sourcesOf(chronicle, cluster, body)
  return sources.every(Boolean) && !sources.includes(annotationOf(body, 'source-uid'))
    ? 'does not name the object that it is made from'
    : undefined
}

/** An uninstall, and nothing else, leaves the name of the placement that may take the copy back. */
function wrongFarewell(chronicle: Chronicle, before: KubeObject, after: KubeObject): string | undefined {
  const owner = markedOwner(before)
  if (owner === undefined || markedOwner(after) !== undefined) return undefined
  const isNamed = annotationOf(after, 'orphaned-by') === owner
  const staysForNoReturn = ({ spec, metadata }: Placement): boolean =>
    !metadata.deletionTimestamp || spec.whenDeleted === 'Orphan'
  const states = chronicle.statesOf(owner).filter((state) => state !== undefined)
  if (states.length === 0) return undefined
  if (isNamed)
    return states.every(staysForNoReturn) ? 'names an heir, although nothing is uninstalled' : undefined
  return isKept(after) || states.some(staysForNoReturn) ? undefined : 'does not say who may take it back'
}

/** A variable that stands in for an earlier one of its name, where nothing refers to it or its text would do. */
function needlessStandIn(value: unknown): unknown {
  if (!isFields(value) && !Array.isArray(value)) return undefined
  const env = itemsAt(value, 'env') as readonly { name: string; value?: string; valueFrom?: unknown }[]
  const needless = env.find(
    ({ name, value = '', valueFrom }) =>
      name.includes('_EARLIER_') &&
      ((!valueFrom && !value.includes('$')) || !env.some((each) => each.value?.includes(`$(${name})`))),
  )
  return needless?.name ?? Object.values(value).map(needlessStandIn).find(Boolean)
}

/** Where the hub has no pull secrets, and none of its earlier ones are left, the list is the member's alone. */
function wrongPullSecrets(
  chronicle: Chronicle,
  { cluster, before }: OurWrite,
  body: KubeObject,
): string | undefined {
  if (groupKind(body) !== '/ServiceAccount') return undefined
  const states = chronicle.statesOf(markedOwner(body) ?? '')
  if (states.some((state) => !state || state.spec.ignoreFields?.length || state.spec.overrides?.length))
    return undefined
  const [isSent, isMarked] = [
    'imagePullSecrets' in body,
    annotationOf(body, 'placed-pull-secrets') !== undefined,
  ]
  if (pullSecretsOf(body).length > 0 && !isMarked) return "does not say which pull secrets are the hub's"
  const hubHasNone = states.every((state) => {
    const source =
      state && chronicle.revisionGiven(state, cluster)?.content()?.resources.get(identityOf(body))
    return source && pullSecretsOf(source).length === 0
  })
  const isMembersOwn = (copy: KubeObject): boolean =>
    !!ourSetIn(copy) &&
    !ourSetIn(copy)?.['f:imagePullSecrets'] &&
    (annotationOf(copy, 'placed-pull-secrets') ?? '[]') === '[]' &&
    pullSecretsOf(copy).every((name) => chronicle.copyRecord(cluster, copy).appended.has(name))
  const hasNoCause = hubHasNone && (!before || isMembersOwn(before))
  return hasNoCause && (isSent || isMarked) && annotationOf(body, 'placed-pull-secrets') === '[]'
    ? "claims pull secrets that are all the member's"
    : undefined
}

/** What a release before this one wrote stays writable, with what its member's admission would have chosen. */
function refusedUpgrade({ request, response }: Served, inherited: KubeObject | undefined): boolean {
  const { body, dryRun, mutations } = request as MutatedRequest
  if (!inherited || dryRun || mutations || response.status !== 422 || !isFields(body)) return false
  return inherited.metadata.uid === valueAt(body, 'metadata', 'uid') && contains(inherited.spec, body.spec)
}

/** Each write to a member has all its marks, and sends nothing of its own making without need. */
export const writesAreExact: BuiltInInvariant = placementInvariant('writes-are-exact', (chronicle) => {
  const judge = onOurWrites('members', (write) => {
    const { cluster, before, after, request } = write
    const body = request.body as KubeObject
    const what = (): string => `the write of ${describeRef((after ?? before) as KubeObject)} in ${cluster}`
    if (request.patchType !== 'apply' || markedOwner(body) === undefined) {
      const farewell = before && after && !request.mutations && wrongFarewell(chronicle, before, after)
      return farewell ? `${what()} ${farewell}` : undefined
    }
    const standIn = body.spec !== undefined && needlessStandIn(body.spec)
    const flaw =
      wrongMark(chronicle, cluster, body) ??
      wrongPullSecrets(chronicle, write, body) ??
      (typeof standIn === 'string' ? `has the variable ${standIn}, which is not needed` : undefined)
    return flaw && `${what()} ${flaw}`
  })
  /** By member and name, the copies that an earlier release has left, while nobody has edited them or their source. */
  const inherited = new Map<string, KubeObject>()
  return {
    ...judge,
    afterRequest(served) {
      const { actor, cluster, request, writes } = served
      if (actor !== 'user' && inherited.size === 0) return undefined
      const name = describeRef(request as ObjectRef)
      const [copy] = writes
      if (actor === 'user') {
        const isEarlierRelease = (request as MutatedRequest).fieldManager === OUR_MANAGER && !copy?.before
        for (const key of inherited.keys()) if (key.endsWith(` ${name}`)) inherited.delete(key)
        if (isEarlierRelease && copy?.after) inherited.set(`${cluster} ${name}`, copy.after)
      }
      return actor === 'controllers' && refusedUpgrade(served, inherited.get(`${cluster} ${name}`))
        ? `${name} in ${cluster} is as an earlier release wrote it, and cannot be written`
        : undefined
    },
  }
})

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
import type { BuiltInInvariant } from '../../invariant.js'
import { annotationOf, isKept, markedOwner, OUR_MANAGER } from '../model/marks.js'
import { contains } from '../model/paths.js'
import type { Chronicle } from '../past/chronicle.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'
import type { Placement } from '../model/placement.js'
import { labelsSeen } from '../past/closures.js'
import { versionFor } from '../rollouts/copy-past.js'
import { flawInHubWrite } from './hub-writes.js'
import { wrongSharedList } from './shared-lists.js'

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

/** Finalizers, owners and status are each cluster's own. */
function strayField({ metadata: { finalizers, ownerReferences }, status }: KubeObject): string | undefined {
  const [stray] = Object.entries({ finalizers, ownerReferences, status }).find(([, value]) => value) ?? []
  return stray && `sends ${stray}`
}

/** Only a runtime class makes admission select a Pod's nodes. What its user chose must go with the choice. */
function outlivesChoice(chronicle: Chronicle, cluster: string, body: KubeObject): boolean {
  const selects = (pod: KubeObject | undefined): boolean => valueAt(pod?.spec, 'nodeSelector') !== undefined
  if (groupKind(body) !== '/Pod' || !selects(body) || valueAt(body.spec, 'runtimeClassName')) return false
  return chronicle.statesOf(markedOwner(body) ?? '').every((state) => {
    if (!state || state.spec.ignoreFields) return false
    const versions = labelsSeen(chronicle, cluster).map((labels = {}) =>
      versionFor(chronicle, state, { name: cluster, labels }, [
        chronicle.revisionGiven(state, cluster),
        identityOf(body),
      ]),
    )
    return versions.every((version) => version && !selects(version))
  })
}

/** A delete is as kubectl's. A Job's pods would otherwise stay, and a pod would be killed without its grace period. */
const unusualDelete = (options: unknown): boolean =>
  valueAt(options, 'propagationPolicy') !== 'Background' ||
  valueAt(options, 'gracePeriodSeconds') !== undefined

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

/** What a release before this one wrote stays writable, with what its member's admission would have chosen. */
function refusedUpgrade({ request, response }: Served, inherited: KubeObject | undefined): boolean {
  const { body, dryRun, mutations } = request as MutatedRequest
  if (!inherited || dryRun || mutations || response.status !== 422 || !isFields(body)) return false
  return inherited.metadata.uid === valueAt(body, 'metadata', 'uid') && contains(inherited.spec, body.spec)
}

/** Each write has all its marks and bookkeeping, and sends nothing of its own making without need. */
export const writesAreExact: BuiltInInvariant = placementInvariant('writes-are-exact', (chronicle) => {
  const judge = onOurWrites('members', (write) => {
    const { cluster, before, after, request } = write
    const body = request.body as KubeObject
    const what = (): string => `the write of ${describeRef((after ?? before) as KubeObject)} in ${cluster}`
    if (request.verb === 'delete' && unusualDelete(body))
      return `${what()} is no plain delete in the background`
    if (request.patchType !== 'apply' || markedOwner(body) === undefined) {
      const farewell = before && after && !request.mutations && wrongFarewell(chronicle, before, after)
      return farewell ? `${what()} ${farewell}` : undefined
    }
    const standIn = body.spec !== undefined && needlessStandIn(body.spec)
    const flaw =
      wrongMark(chronicle, cluster, body) ??
      strayField(body) ??
      wrongSharedList(chronicle, write, body) ??
      (outlivesChoice(chronicle, cluster, body)
        ? 'selects nodes, and the Pod on the hub does not'
        : undefined) ??
      (typeof standIn === 'string' ? `has the variable ${standIn}, which is not needed` : undefined)
    return flaw && `${what()} ${flaw}`
  })
  /** By member and name, the copies that an earlier release has left, while nobody has edited them or their source. */
  const inherited = new Map<string, KubeObject>()
  return {
    ...judge,
    ...onOurWrites('hub', (write) => flawInHubWrite(chronicle, write)),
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

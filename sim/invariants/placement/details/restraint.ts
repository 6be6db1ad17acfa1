import { type Fields, jsonEqual, valueAt, isFields } from '../../../../core/objects/json/fields.js'
import {
  amendMetadata,
  describeRef,
  groupKind,
  identityOf,
  type KubeObject,
  type ObjectRef,
} from '../../../../core/objects/object.js'
import { succeeded } from '../../../../core/programs/wire.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import type { Served, Write } from '../../../world/served.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { repairedPaths } from '../after-writes/events.js'
import { ourSetIn } from '../model/field-sets.js'
import { annotationOf, labelOf, markedOwner, OUR_GROUP, SYSTEM_NAMESPACE } from '../model/marks.js'
import { contentOf, valueUnder } from '../model/paths.js'
import { entryOf, isPlacement } from '../model/placement.js'
import { ownerUidOf } from '../model/revisions.js'
import { Chronicle } from '../past/chronicle.js'
import { placementInvariant } from '../past/placement-invariant.js'

/** By kind, fields that the hub defaults and that an older member may not know. */
const NEWER_DEFAULTS: ReadonlyMap<string, (spec: unknown) => Fields> = new Map([
  [
    'batch/Job',
    (spec: unknown): Fields => ({
      podReplacementPolicy: valueAt(spec, 'podFailurePolicy') ? 'Failed' : 'TerminatingOrFailed',
      completionMode: 'NonIndexed',
    }),
  ],
  ['/Service', (): Fields => ({ internalTrafficPolicy: 'Cluster' })],
])

function needlessDefault(body: KubeObject, before: KubeObject | undefined): string | undefined {
  const defaults = Object.entries(NEWER_DEFAULTS.get(groupKind(body))?.(body.spec) ?? {})
  return defaults.find(
    ([key, value]) => valueAt(body.spec, key) === value && (valueAt(before?.spec, key) ?? value) === value,
  )?.[0]
}

/** Its content, and the marks that a controller compares. */
const essenceOf = (copy: KubeObject): unknown => [
  contentOf(copy),
  labelOf(copy, 'placed-by'),
  ['placed-by', 'placed-by-uid', 'placed-digest'].map((mark) => annotationOf(copy, mark)),
]

/** Without our entry in `managedFields`, nothing says whose a label is. */
const onlyChangesOthersLabels = (before: KubeObject, after: KubeObject): boolean =>
  !!ourSetIn(before) &&
  jsonEqual(ourSetIn(before), ourSetIn(after)) &&
  labelOf(before, 'placed-by') === labelOf(after, 'placed-by') &&
  !jsonEqual(before.metadata.labels, after.metadata.labels) &&
  jsonEqual(essenceOf(before), essenceOf(amendMetadata(after, { labels: before.metadata.labels })))

/** Without `managedFields`, only a write can tell a set, to which a member may add, from a list that is one value. */
function hasLongerSet(held: unknown, wanted: unknown): boolean {
  if (Array.isArray(wanted) && !wanted.some(isFields))
    return Array.isArray(held) && held.length > wanted.length
  const parts = typeof wanted === 'object' ? Object.entries(wanted ?? {}) : []
  return parts.some(([key, part]) => hasLongerSet(valueUnder(held, [key]), part))
}

function needlessOnMember({ request, response, writes: [write] }: Served): string | undefined {
  const { patchType, dryRun, mutations, body } = request as MutatedRequest
  if (patchType !== 'apply' || dryRun || !succeeded(response)) return undefined
  const before = write ? write.before : (response.body as KubeObject)
  const key = needlessDefault(body as KubeObject, before)
  if (key) return `has spec.${key}, a default that an older member would refuse`
  // What a webhook makes of a write can only be learnt by trying.
  if (mutations || !before) return undefined
  const isIdle =
    !write?.after ||
    (!before.metadata.managedFields &&
      !annotationOf(before, 'placed-adopting') &&
      !hasLongerSet(before, body) &&
      jsonEqual(essenceOf(before), essenceOf(write.after)))
  return isIdle ? 'changes nothing' : undefined
}

function trespassOnHub(chronicle: Chronicle, { before, after }: Write): string | undefined {
  const object = (after ?? before) as KubeObject
  const isOwn = ['Event', 'Lease', 'FleetMember'].includes(object.kind) || ownerUidOf(object) !== undefined
  if (isOwn || (!before && object.metadata.name === SYSTEM_NAMESPACE)) return undefined
  const usersPart = (each: KubeObject): unknown => [
    contentOf(each),
    each.metadata.finalizers?.filter((name) => !name.startsWith(OUR_GROUP)) ?? [],
  ]
  if (isPlacement(before) && !after) return undefined
  if (!before || !after || !jsonEqual(usersPart(before), usersPart(after))) return "changes a user's object"
  const mirrors = (owner: string): boolean =>
    chronicle.statesOf(owner).some((state) => state?.spec.mirrorStatus)
  return isPlacement(object) ||
    chronicle.placements.size === 0 ||
    [...chronicle.placements.keys()].some(mirrors)
    ? undefined
    : 'mirrors a status unasked'
}

/** Backoff from a second allows six. */
const MAX_REFUSALS_A_MINUTE = 9

/** No write is sent that changes nothing, that is none of the controller's business, or that was refused a moment ago. */
export const noNeedlessWrites: BuiltInInvariant = placementInvariant('no-needless-writes', (chronicle) => {
  /** By write, the starts of the passes in which it was refused. */
  const refusals = new Map<string, Set<number>>()
  const isHasty = ({ cluster, request, response }: Served): boolean => {
    const { body, dryRun, patchType } = request as MutatedRequest
    const placement = chronicle.placements.get(annotationOf(body, 'placed-by') ?? '')
    if (!placement || dryRun || patchType !== 'apply') return false
    const { uid, generation } = placement.metadata
    const key = [
      cluster,
      identityOf(body as KubeObject),
      annotationOf(body, 'placed-digest'),
      valueAt(body, 'metadata', 'uid'),
      uid,
      generation,
    ].join()
    // A write that got through has ended its backoff.
    if (succeeded(response)) refusals.delete(key)
    if (response.status !== 422) return false
    const sinceMs = Math.max(
      chronicle.fleet.now() - 60_000,
      // An edit on the hub that is undone again starts the backoff anew.
      chronicle.past.changes(identityOf(body as KubeObject), 0).at(-1)?.atMs ?? 0,
      chronicle.restartedAtMs,
      ...[cluster, chronicle.fleet.hub].map((name) => chronicle.troubledAtMs.get(name) ?? 0),
    )
    const passes = new Set(
      [...(refusals.get(key) ?? []), chronicle.actingSinceMs()].filter((atMs) => atMs > sinceMs),
    )
    refusals.set(key, passes)
    return passes.size > MAX_REFUSALS_A_MINUTE
  }
  /** By field, when it was last repaired. */
  const repairs = new Map<string, number>()
  const isRestless = ({ cluster, request, writes: [write] }: Served): boolean => {
    const { fleet, placements } = chronicle
    const copy = (request as MutatedRequest).mutations ? undefined : write?.after
    const placement = copy && placements.get(markedOwner(copy) ?? '')
    if (!write || !placement || [cluster, fleet.hub].some((name) => fleet.hasMetFault(name))) return false
    const { reason, message = '' } = entryOf(placement, cluster) ?? {}
    const tooSoon = repairedPaths(write).filter((path) => {
      const key = `${cluster} ${copy.metadata.uid} ${path.join()}`
      const lastMs = repairs.get(key) ?? -Infinity
      repairs.set(key, fleet.now())
      return fleet.now() - lastMs < 58_000 && message.includes(` ${path.join('.')},`)
    })
    return reason === 'Contested' && message.includes(describeRef(copy)) && tooSoon.length > 0
  }
  /** By placement and member, the applies that met a webhook, each with the version that it left. */
  const hooked = new Map<string, Set<string>>()
  /** A write that has been left to another placement is a new one when it is wanted again. */
  const forgetYielded = ({ after }: Write): void => {
    if (hooked.size === 0 || !isPlacement(after)) return
    for (const { name, reason } of after.status?.clusters ?? [])
      if (reason === 'Sharing') hooked.delete(`${after.metadata.uid} ${name}`)
  }
  /** For a version that differs only in somebody else's labels, the version that it was made from. */
  const unlabelled = new Map<string, string>()
  const versionOf = ({ metadata }: KubeObject): string => {
    const version = `${metadata.uid} ${metadata.resourceVersion}`
    return unlabelled.get(version) ?? version
  }
  const noteLabel = ({ before, after }: Write): void => {
    if (hooked.size > 0 && before && after && onlyChangesOthersLabels(before, after))
      unlabelled.set(versionOf(after), versionOf(before))
  }
  const isRepeated = ({ cluster, request, response }: Served): boolean => {
    const { body, dryRun, mutations, patchType } = request as MutatedRequest
    const placement = chronicle.placements.get(annotationOf(body, 'placed-by') ?? '')
    if (!placement || !mutations || dryRun || patchType !== 'apply' || !succeeded(response)) return false
    if (chronicle.mayHaveOlderSpec(placement)) return false
    const key = [
      versionOf(response.body as KubeObject),
      annotationOf(body, 'placed-digest'),
      placement.metadata.generation,
    ].join()
    const site = `${placement.metadata.uid} ${cluster}`
    const sent = hooked.get(site) ?? new Set<string>()
    const isKnown = sent.has(key)
    hooked.set(site, sent.add(key))
    return isKnown && chronicle.fleet.faults.every(({ fault }) => fault.type === 'mutate')
  }
  /** The apply that follows the end of an interrupted adoption may have nothing left to do. */
  const patched = new Set<string>()
  const complaintOf = (served: Served): string | undefined => {
    const { cluster, writes } = served
    const request = served.request as MutatedRequest
    if (cluster === chronicle.fleet.hub)
      return writes[0] && !request.mutations ? trespassOnHub(chronicle, writes[0]) : undefined
    if (isHasty(served)) return 'is refused again and again, without backoff'
    if (isRepeated(served)) return 'is sent again, although a webhook has shown it to be in vain'
    if (isRestless(served)) return 'changes a contested field back within a minute'
    const key = `${cluster} ${describeRef(request as ObjectRef)} ${chronicle.actingSinceMs()}`
    if (request.patchType === 'merge') patched.add(key)
    return patched.has(key) ? undefined : needlessOnMember(served)
  }
  return {
    afterRequest(served) {
      const { actor, cluster, request } = served
      served.writes.forEach(actor === 'user' ? noteLabel : forgetYielded)
      const complaint = actor === 'controllers' && complaintOf(served)
      return complaint
        ? `the write of ${describeRef(request as ObjectRef)} in ${cluster} ${complaint}`
        : undefined
    },
  }
})

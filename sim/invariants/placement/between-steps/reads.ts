import { valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, type KubeObject, type ObjectRef } from '../../../../core/objects/object.js'
import { describeRequest } from '../../../../core/programs/request-error.js'
import { isWrite, succeeded } from '../../../../core/programs/wire.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import type { Served, Write } from '../../../world/served.js'
import type { BuiltInInvariant } from '../../invariant.js'
import type { Burst } from '../../silences.js'
import { isContainer, isOurKind, markedOwner } from '../model/marks.js'
import { conditionOf, divides } from '../model/placement.js'
import { isWide } from '../model/wide-selection.js'
import type { Chronicle } from '../past/chronicle.js'
import { placementInvariant } from '../past/placement-invariant.js'

/** A cache's own lists name a version. */
const isLiveRead = ({ request }: Served): boolean =>
  request.verb === 'get' || (request.verb === 'list' && !request.resourceVersion)

/** Whether the only placement has nothing to wait for, and nothing that makes it look before it writes. */
function isPlainlySettled({ placements }: Chronicle): boolean {
  const [placement, rival] = [...placements.values()]
  if (!placement || rival || placement.metadata.deletionTimestamp) return false
  const { rollout, suspend, pick, resourceSelectors } = placement.spec
  return (
    !(rollout ?? suspend ?? pick) &&
    !divides(placement) &&
    !resourceSelectors.some(isWide) &&
    ['Snapshotted', 'Matched', 'Synced'].every((type) => conditionOf(placement, type)?.status === 'True')
  )
}

/** After edits on members alone, only the edited objects are read, and the placement. */
function readBeyondEdits(reads: readonly Served[], edits: readonly Write[], hub: string): Served | undefined {
  const edited = new Set(
    edits.map(({ cluster, before, after }) => `${cluster} ${describeRef((after ?? before) as KubeObject)}`),
  )
  return reads.find(({ cluster, request }) => {
    if (cluster === hub && request.verb === 'get') return false
    return request.verb === 'list' || !edited.has(`${cluster} ${describeRef(request as ObjectRef)}`)
  })
}

/** A new revision of the same objects is written on the word of the members' caches. */
const readForRevision = (reads: readonly Served[], hub: string): Served | undefined =>
  reads.find(({ cluster }) => cluster !== hub)

/** What a hub serves is remembered, and what a selector names is not looked for in a list. */
function readForSelection(
  { placements, fleet }: Chronicle,
  ours: readonly Served[],
  hasHubChanged: boolean,
): Served | undefined {
  const selectors = [...placements.values()].flatMap(({ spec, metadata }) =>
    spec.resourceSelectors.map((selector) => ({ namespace: metadata.namespace, ...selector })),
  )
  return ours.find((served) => {
    const { cluster, request } = served
    const own = selectors.filter(({ kind }) => cluster === fleet.hub && kind === request.kind)
    if (own.length === 0 || valueAt(request, 'labelSelector')) return false
    if (request.verb === 'discover') return !hasHubChanged
    return (
      request.verb === 'list' && isLiveRead(served) && own.every(({ name, namespace }) => name && namespace)
    )
  })
}

function needlessRead(chronicle: Chronicle, { served }: Burst): Served | undefined {
  const { hub } = chronicle.fleet
  const ours = served.filter(({ actor }) => actor === 'controllers')
  const reads = ours.filter(isLiveRead).filter(({ request }) => request.kind !== 'Namespace')
  const edits = served.flatMap(({ actor, writes }) => (actor === 'controllers' ? [] : writes))
  // A server ends the watches of a kind whose CRD changes.
  if (served.some(({ request, writes }) => request.kind === 'CustomResourceDefinition' && writes.length > 0))
    return undefined
  const hasHubChanged = edits.some(({ cluster }) => cluster === hub)
  const selecting = readForSelection(chronicle, ours, hasHubChanged)
  if (selecting) return selecting
  if (edits.every(({ cluster, before }) => cluster !== hub && before && markedOwner(before) !== undefined))
    return readBeyondEdits(reads, edits, hub)
  const isRevision = ({ cluster, before, after }: Write): boolean =>
    cluster === hub && !!before && !!after && !isOurKind(after) && !isContainer(after)
  const isPlainUpdate = ({ cluster, request, response, writes }: Served): boolean =>
    cluster === hub ||
    !isWrite(request) ||
    (succeeded(response) && writes.every(({ before, after }) => before && after && markedOwner(after)))
  const adopts = [...chronicle.placements.values()].some(({ spec }) => spec.whenExists === 'Adopt')
  return !adopts && edits.every(isRevision) && ours.every(isPlainUpdate)
    ? readForRevision(reads, hub)
    : undefined
}

/** A write that a member turns away because the object is not as the controller thought, where nobody had changed it. */
function blindWrite({ served, hasFleetChanged }: Burst, hub: string): Served | undefined {
  if (hasFleetChanged || served.some(({ actor, writes }) => actor !== 'controllers' || writes.length > 0))
    return undefined
  return served.find(
    ({ cluster, request, response }) =>
      cluster !== hub && response.status === 409 && !(request as MutatedRequest).dryRun,
  )
}

/** The cost of a pass follows what has changed: caches answer all else. */
export const noNeedlessReads: BuiltInInvariant = placementInvariant('no-needless-reads', (chronicle) => {
  let wasSettled = false
  return {
    atSilence(burst, { hub }) {
      const isSettled = isPlainlySettled(chronicle)
      const isJudged = wasSettled && isSettled && !burst.hasFleetChanged
      wasSettled = isSettled
      const blind = blindWrite(burst, hub)
      if (blind)
        return `${describeRequest(blind.request)} in ${blind.cluster} met a conflict that a read would have shown`
      const read = isJudged ? needlessRead(chronicle, burst) : undefined
      return read && `${describeRequest(read.request)} in ${read.cluster} asked the server what a cache knew`
    },
  }
})

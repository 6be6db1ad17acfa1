import { jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef } from '../../../../core/objects/object.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { unfaithfulPath } from '../model/cleaning.js'
import { entryOf } from '../model/placement.js'
import { revisionsNeededBy } from '../model/stages.js'
import { describeFault } from './outlook.js'
import { restingInvariant, type Survey } from './survey.js'

const DEFAULT_HISTORY_LIMIT = 10

function unfaithfulness({ placement, selection, chronicle }: Survey): string | undefined {
  if (!selection) return undefined
  const latest = chronicle.revisionsOf(placement).at(-1)
  const resources = latest?.content()?.resources
  if (!latest || !resources) return 'it has no revision of what it selects'
  for (const [identity, source] of selection) {
    const resource = resources.get(identity)
    if (!resource) return `revision ${latest.index} lacks ${describeRef(source)}`
    const path = unfaithfulPath(source, resource)
    if (path) return `revision ${latest.index} has ${describeRef(source)} wrong at /${path.join('/')}`
  }
  const { rollout, overrides = [] } = placement.spec
  if (!jsonEqual(latest.content()?.overrides ?? [], rollout ? overrides : []))
    return `revision ${latest.index} has the wrong overrides`
  const stray = [...resources].find(([identity]) => !selection.has(identity))
  return stray && `revision ${latest.index} has ${describeRef(stray[1])}, which is not selected`
}

function unprunedRevision({ placement, phase, chronicle }: Survey): string | undefined {
  if (phase !== 'running') return undefined
  const { spec, status } = placement
  const spared = [spec, ...(status?.clusters ?? [])]
    .map(({ revision }) => revision)
    .concat(revisionsNeededBy(placement))
  const old = chronicle
    .revisionsOf(placement)
    .slice(0, -1 - (spec.revisionHistoryLimit ?? DEFAULT_HISTORY_LIMIT))
  const surplus = old.find(
    (each) => !spared.includes(each.index) && !each.primary()?.metadata.deletionTimestamp,
  )
  return surplus && `revision ${surplus.index} is beyond the history limit, and is not pruned`
}

/** What an interrupted attempt or a prune has left of a revision. */
function strayPiece({ placement, phase, selection, chronicle }: Survey): string | undefined {
  const { revisions, isTampered } = chronicle.ownerRecord(placement.metadata.uid)
  if (phase !== 'running' || !selection || isTampered) return undefined
  const stray = [...revisions.values()]
    .flatMap((revision) => (revision.primary() ? [] : revision.pieces()))
    .find(({ metadata }) => !metadata.deletionTimestamp)
  return stray && `${describeRef(stray)} belongs to no revision, and is not removed`
}

export const unstoredSelection = (survey: Survey): string | undefined =>
  unfaithfulness(survey) ?? unprunedRevision(survey) ?? strayPiece(survey)

/** The latest revision is the hub's selection, cleaned. Members are then compared with a revision. */
export const revisionsFollowHub: BuiltInInvariant = restingInvariant(
  'revisions-follow-hub',
  unstoredSelection,
)

function stuckDeletion(survey: Survey): string | undefined {
  const { phase, placement, fleet, outlooks, chronicle } = survey
  if (phase !== 'deleting' && phase !== 'orphaning') return undefined
  const isAwaited = fleet.some(({ name, reachable }) =>
    reachable
      ? outlooks.get(name)?.length
      : entryOf(placement, name)?.mayHoldCopies || placement.status?.departedClusters?.includes(name),
  )
  const isHooked = chronicle
    .webhooksOf(chronicle.fleet.hub, placement.kind)
    .some((patch) => valueAt(patch, 'metadata', 'finalizers'))
  const isSuspended = fleet.some((member) => survey.on(member).hold)
  return ((isAwaited || isSuspended) && phase === 'deleting') || isHooked
    ? undefined
    : 'its deletion does not finish'
}

export function unconverged(survey: Survey): string | undefined {
  for (const [member, outlooks] of survey.outlooks) {
    const faulty = outlooks.find(({ fault }) => fault)
    if (faulty) return describeFault(member, faulty)
  }
  return stuckDeletion(survey)
}

export const membersConverge: BuiltInInvariant = restingInvariant('members-converge', unconverged)

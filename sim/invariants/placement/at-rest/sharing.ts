import { jsonEqual } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { identityOf } from '../../../../core/objects/object.js'
import { contentOf, differingPaths } from '../model/paths.js'
import { entryOf } from '../model/placement.js'
import { shapeOf } from '../model/shape.js'
import type { Chronicle } from '../past/chronicle.js'
import type { FleetMember, Standing } from './standing.js'
import { tryOn, type Wanted } from './trial.js'

const areAlike = (left: KubeObject, right: KubeObject): boolean =>
  differingPaths(contentOf(left), contentOf(right)).length === 0

/** Whether another placement's copy is the dependency that a sharer wants. Undefined where the rules leave it open. */
export function servesSharer(
  chronicle: Chronicle,
  member: FleetMember,
  [sharer, holder]: readonly [Standing, Standing],
  wanted: Wanted,
  held: KubeObject,
): boolean | undefined {
  const [ours, theirs] = [sharer, holder].map(({ resources }) => resources.get(identityOf(held)))
  const shape = theirs && shapeOf(holder, member, theirs)
  const { overrides = [], ignoreFields = [] } = holder.placement.spec
  const webhooks = chronicle.webhooksOf(member.name, held.kind)
  if (
    webhooks.some(({ metadata }) => metadata) ||
    chronicle.copyRecord(member.name, held).hasIgnored ||
    wanted.ownPaths.length + ignoreFields.length > 0
  )
    return undefined
  const isWhatItWants = tryOn(chronicle, member.name, wanted, held) === 'same'
  const isUpToDate = shape?.is === 'copied' && tryOn(chronicle, member.name, shape, held) === 'same'
  // What a webhook makes of a copy will do for all who want the same, once its holder has accepted that.
  if (webhooks.length > 0) {
    const isAccepted = holder.selection && entryOf(holder.placement, member.name)?.state === 'Synced'
    return (isAccepted && isUpToDate && areAlike(wanted.content, shape.content)) || undefined
  }
  if (!ours || !theirs || !isUpToDate) return isWhatItWants || overrides.length > 0 ? undefined : false
  if (areAlike(wanted.content, shape.content)) return true
  if (!areAlike(wanted.content, ours)) return false
  // The overrides of an earlier stage are no longer the holder's.
  if (!jsonEqual(overrides, chronicle.placements.get(holder.owner)?.spec.overrides ?? [])) return undefined
  // The holder's overrides may make the same of two versions.
  const reshaped = shapeOf(holder, member, ours)
  return reshaped.is === 'copied' && areAlike(reshaped.content, shape.content)
}

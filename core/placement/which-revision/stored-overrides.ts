import * as E from 'fp-ts/lib/Either.js'
import { decode, listOf } from '../../objects/codecs.js'
import { deepFreeze } from '../../objects/json/fields.js'
import { groupKind, type KubeObject } from '../../objects/object.js'
import { type Revision, withResources } from '../../snapshots/revision.js'
import { checkedOverrides, type Policy } from '../api/policy.js'
import { Override, type PlacementSpec } from '../api/spec.js'

// A staged placement stores its overrides as one more resource of each revision, so that they are hashed
// with the rest. Nothing of our group is ever selected, so no object of the user's can be taken for it.
const RECORD = { apiVersion: 'fleetwright.dev/v1alpha1', kind: 'PlacementOverrides' }

/** What a revision holds beside the hub's objects. */
export function overridesRecord(
  { metadata }: KubeObject,
  { rollout, overrides = [] }: PlacementSpec,
): KubeObject[] {
  const { namespace } = metadata
  if (rollout === undefined || overrides.length === 0) return []
  return [
    deepFreeze({ ...RECORD, metadata: { name: 'overrides', ...(namespace && { namespace }) }, overrides }),
  ]
}

/** A revision as members run it. */
export interface OpenedRevision {
  readonly revision: Revision
  readonly overrides?: Policy['overrides']
}

const isRecord = (resource: KubeObject): boolean =>
  resource.kind === RECORD.kind && groupKind(resource) === groupKind(RECORD)

/** Undefined if its overrides cannot be understood, as those of a later release might not be. */
export function openRevision(stored: Revision): OpenedRevision | undefined {
  const record = stored.resources.find(isRecord)
  if (record === undefined) return { revision: stored }
  const decoded = decode(listOf(Override), record.overrides)
  const checked = E.isRight(decoded) && checkedOverrides(decoded.right)
  if (!checked || E.isLeft(checked)) return undefined
  const resources = stored.resources.filter((resource) => resource !== record)
  return { revision: deepFreeze(withResources(stored, resources)), overrides: checked.right }
}

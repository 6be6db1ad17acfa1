import { type Fields, itemsAt, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { Write } from '../../../world/served.js'
import { annotationOf, markedOwner } from '../model/marks.js'
import { contentOf } from '../model/paths.js'

/** What has happened to one object on a member. */
export interface CopyRecord {
  /** The controller's last apply that the member accepted, and the webhooks that it met. */
  applied?: { readonly body: KubeObject; readonly mutations: readonly Fields[] }
  /** Whether that apply's placement ignored some of its fields. */
  hasIgnored?: boolean
  /** The hub's Service for which the controller last asked that it be headless. */
  headlessSource?: string
  /** The pull secrets that the hub had at that apply. */
  placedSecrets?: readonly unknown[]
  /** Whether its content or the ownership of its fields has changed since. */
  isEdited: boolean
  /** Whether somebody else has set its count of replicas. */
  isScaled: boolean
  /** The pull secrets that somebody else added to a ServiceAccount, and that the hub has not had since. */
  readonly appended: Set<unknown>
}

export const pullSecretsOf = (account: unknown): unknown[] =>
  itemsAt(account, 'imagePullSecrets').map((item) => valueAt(item, 'name'))

interface Apply {
  readonly body: KubeObject
  readonly mutations: readonly Fields[]
  readonly hasIgnored: boolean
  /** The object in the revision that the member is given, for each state of the placement that the pass may have read. */
  readonly sources: () => (KubeObject | undefined)[]
}

export function noteApply(record: CopyRecord, { body, mutations, hasIgnored, sources }: Apply): void {
  record.applied = { body, mutations }
  record.isEdited = false
  record.hasIgnored = hasIgnored
  if (valueAt(body, 'spec', 'clusterIP') === 'None') record.headlessSource = annotationOf(body, 'source-uid')
  else if (hasIgnored) record.headlessSource = undefined
  if (body.kind !== 'ServiceAccount') return
  const [lists, mark] = [sources().map(pullSecretsOf), annotationOf(body, 'placed-pull-secrets')]
  record.placedSecrets = lists.find((names) => JSON.stringify(names) === mark) ?? lists[0] ?? []
  for (const name of record.placedSecrets) record.appended.delete(name)
}

export function noteChange(
  record: CopyRecord,
  actor: Write['actor'],
  before: KubeObject | undefined,
  after: KubeObject,
): void {
  record.isEdited ||= actor !== 'system' || !before || !jsonEqual(contentOf(before), contentOf(after))
  // What a copy has when it is let go is the member's from then on.
  if (before && markedOwner(before) !== undefined && markedOwner(after) === undefined)
    for (const name of pullSecretsOf(after)) record.appended.add(name)
  if (annotationOf(after, 'source-uid') === undefined) record.headlessSource = undefined
  if (actor === 'controllers') return
  record.isScaled ||= !jsonEqual(valueAt(before, 'spec', 'replicas'), valueAt(after, 'spec', 'replicas'))
  // To put one of the hub's back is not to add one.
  const earlier = [...pullSecretsOf(before), ...(markedOwner(after) ? (record.placedSecrets ?? []) : [])]
  for (const name of pullSecretsOf(after)) if (!earlier.includes(name)) record.appended.add(name)
}

import type { KubeObject } from '../../../../core/objects/object.js'
import { conditionOf, isPlacement, type Placement } from '../model/placement.js'
import { isIllFormedAt } from '../model/unwrapping.js'
import type { Chronicle } from '../past/chronicle.js'

/** Whether it calls a revision missing that was whole before the pass began. */
function missesWholeRevision(chronicle: Chronicle, { metadata }: Placement, message: string): boolean {
  const [, index] = /^revision (\d+) does not exist/.exec(message) ?? []
  const revision = chronicle.ownerRecord(metadata.uid).revisions.get(Number(index))
  const part = revision?.content() && revision.primary()
  return !!part && chronicle.past.objectStates(part, chronicle.actingSinceMs()).every(Boolean)
}

function blamesSoundManifest({ past }: Chronicle, message: string): boolean {
  const [, kind = '', namespace, name = '', key = '', place] =
    /^cannot unwrap (\w+) (\S+)\/(\S+): key (\S+): [a-z ]+ of manifest (\S+)/.exec(message) ?? []
  if (place === undefined) return false
  // A cache may show any earlier state.
  const wrappers = past.objectStates({ apiVersion: 'v1', kind, namespace, name }, 0)
  return !wrappers.some((wrapper) => wrapper && isIllFormedAt(wrapper, key, Number(place)))
}

/** A new message of `Snapshotted` that the hub's objects do not bear out. */
export function falseHalt(
  chronicle: Chronicle,
  before: KubeObject | undefined,
  after: Placement,
): string | undefined {
  const { status, message = '' } = conditionOf(after, 'Snapshotted') ?? {}
  if (status === 'True' || (isPlacement(before) && conditionOf(before, 'Snapshotted')?.message === message))
    return undefined
  return missesWholeRevision(chronicle, after, message) || blamesSoundManifest(chronicle, message)
    ? message
    : undefined
}

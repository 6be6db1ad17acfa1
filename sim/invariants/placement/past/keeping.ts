import { identityOf, type KubeObject } from '../../../../core/objects/object.js'
import { isKept, markedOwner } from '../model/marks.js'
import { overridden } from '../model/shape.js'
import type { Chronicle } from './chronicle.js'
import { labelsSeen } from './closures.js'

/** Whether a stored revision, an override, or the hub's object since then asks that this copy be kept. */
export function isKeepAsked(chronicle: Chronicle, member: string, copy: KubeObject, sinceMs = 0): boolean {
  const states = chronicle.statesOf(markedOwner(copy) ?? '').filter((state) => state !== undefined)
  const versions = [
    ...chronicle.past.objectStates(copy, sinceMs),
    ...states.flatMap((state) =>
      chronicle.revisionsOf(state).map((each) => each.content()?.resources.get(identityOf(copy))),
    ),
  ].filter((version) => version !== undefined)
  const isKeptOn = (version: KubeObject): boolean =>
    states.some((state) =>
      labelsSeen(chronicle, member).some((labels = {}) =>
        isKept(overridden(state, { name: member, labels }, version) ?? version),
      ),
    )
  return versions.some((version) => isKept(version) || isKeptOn(version))
}

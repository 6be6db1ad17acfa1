import * as E from 'fp-ts/lib/Either.js'
import type { Member } from '../../objects/fleet.js'
import { valueAt } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { compileLabelSelector, LabelSelector, matchesSelector } from '../../objects/selectors.js'

const NOBODY: ReadonlySet<string> = new Set()

/** It holds for a deleted placement whose spec is invalid too, so a selector that cannot be read suspends all. */
export function suspendedBy({ spec }: KubeObject, members: readonly Member[]): ReadonlySet<string> {
  const written = valueAt(spec, 'suspend')
  if (written === undefined) return NOBODY
  const selector = LabelSelector.is(written) ? compileLabelSelector(written) : undefined
  const isSuspended = ({ labels }: Member): boolean =>
    !selector || E.isLeft(selector) || matchesSelector(selector.right, labels)
  return new Set(members.filter(isSuspended).map(({ name }) => name))
}

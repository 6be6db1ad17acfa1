import { own } from '../../objects/json/fields.js'
import { groupKind, identityOf, type KubeObject } from '../../objects/object.js'
import { hasSpoiltMarksOfAnother, ownerOf } from '../../sync/marks.js'
import type { Goal, Intent } from '../what-to-hold/intent.js'
import { type Claims, disclaims, UNKNOWN_CLAIM } from './claim.js'

/** On a namespace that was made only to hold copies. Its value is the namespace's name. */
export const UNCLAIMED_ANNOTATION = 'fleetwright.dev/unclaimed-namespace'

/** Such a namespace is ours but no placement's, so the first that selects it need not say Adopt. */
const isUnclaimedNamespace = (object: KubeObject): boolean =>
  groupKind(object) === '/Namespace' &&
  own(object.metadata.annotations, UNCLAIMED_ANNOTATION) === object.metadata.name &&
  ownerOf(object) === undefined

/** Whether a placement may make its own an object that is in its way. */
export function mayTake(intent: Intent, { member }: Goal, observed: KubeObject, claims?: Claims): boolean {
  // Two placements that both adopted an object with spoilt marks would take it from each other for ever.
  if (observed.metadata.deletionTimestamp || hasSpoiltMarksOfAnother(intent.owner, observed)) return false
  if (!intent.adopt) return isUnclaimedNamespace(observed)
  const holder = ownerOf(observed)
  if (holder === undefined) return true
  const claim = claims?.get(holder) ?? UNKNOWN_CLAIM
  return (
    claim.state === 'gone' || claim.state === 'leaving' || disclaims(claim, member.name, identityOf(observed))
  )
}

import * as E from 'fp-ts/lib/Either.js'
import type { Member } from '../../objects/fleet.js'
import { identityOf, type KubeObject } from '../../objects/object.js'
import { matchesSelector } from '../../objects/selectors.js'
import { cleanResource } from '../../snapshots/clean.js'
import { isKept } from '../../sync/marks.js'
import { policyOf } from '../api/policy.js'
import { overridden, targets } from '../what-to-hold/overrides.js'

/**
 * By member, the identities of those of the hub's objects whose copies would be kept if they were up to date.
 * A copy can be given up before the annotation has reached it, as when its member was down.
 */
export function keptOnHub(
  placement: KubeObject,
  members: readonly Member[],
  originals: readonly KubeObject[],
): Map<string, ReadonlySet<string>> {
  const policy = policyOf(placement)
  const overrides = E.isRight(policy) ? [...policy.right.overrides.entries()] : []
  const isKeptOn = (member: Member, original: KubeObject): boolean => {
    const own = overrides.filter(([, x]) => targets(x, original) && matchesSelector(x.members, member.labels))
    const shaped = own.length > 0 ? overridden(cleanResource(original), own, member) : undefined
    return isKept(shaped && E.isRight(shaped) ? shaped.right : original)
  }
  return new Map(
    members.map((member) => [
      member.name,
      new Set(originals.filter((x) => isKeptOn(member, x)).map(identityOf)),
    ]),
  )
}

import * as E from 'fp-ts/lib/Either.js'
import type { KubeObject } from '../../../objects/object.js'
import { FLEET_MEMBER } from '../../../placement/api/fleet-member.js'
import { type Closures, closuresIn } from '../../../placement/which-members/closures.js'
import { list } from '../../../programs/client.js'
import { attempt, follow, memory, type Program, ProgramFailure } from '../../../programs/program.js'

/** Undefined on a hub that lacks the CRD, or whose RBAC is older than it. The target runs again when they change. */
export function* listFleetMembers(live = false): Program<readonly KubeObject[] | undefined> {
  yield* follow(FLEET_MEMBER)
  const listed = yield* attempt(list(FLEET_MEMBER, { live }))
  if (E.isRight(listed)) return listed.right
  if (listed.left._tag === 'UnknownKind' || listed.left.status === 403) return undefined
  throw new ProgramFailure(listed.left)
}

const createConfirmed = (): { closures?: Closures } => ({})

const areSame = (left: Closures, right: Closures): boolean =>
  left.size === right.size && [...left].every(([name, closure]) => right.get(name) === closure)

/**
 * An edit can be seen before the cordon that preceded it, so news is put to the server. The cache is
 * believed only while it agrees with the server's last answer.
 */
export function* readClosures(isNews: boolean): Program<Closures> {
  const confirmed = yield* memory(createConfirmed)
  if (!isNews && confirmed.closures) {
    const cached = closuresIn((yield* listFleetMembers()) ?? [])
    if (areSame(cached, confirmed.closures)) return cached
  }
  // A refusal that passes leaves the watch running, so nothing would ever correct it.
  const listed = (yield* listFleetMembers(true)) ?? (yield* listFleetMembers())
  return (confirmed.closures = closuresIn(listed ?? []))
}

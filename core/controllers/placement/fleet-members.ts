import * as E from 'fp-ts/lib/Either.js'
import { renderError } from '../../objects/errors/render.js'
import type { Member } from '../../objects/fleet.js'
import { extended, jsonEqual } from '../../objects/json/fields.js'
import type { KubeObject, ObjectRef } from '../../objects/object.js'
import { FLEET_MEMBER, fleetMemberName, type FleetMemberStatus } from '../../placement/api/fleet-member.js'
import { statusOfMember, statusOfStray } from '../../placement/what-to-report/fleet-members.js'
import { create, remove, serverVersion, update } from '../../programs/client.js'
import type { Source } from '../../programs/controller.js'
import { all, attempt, fleet, log, memory, now, type Program, requeue } from '../../programs/program.js'
import { ByName } from './by-name.js'
import { listFleetMembers } from './observe/closures.js'

/** A member can be upgraded without an outage. */
const ASK_AGAIN_MS = 600_000
const REFUSAL_RETRY_MS = 60_000

/** By the name of the FleetMember. */
interface Ledger {
  askedAllMs: number
  readonly members: ByName<Member>
  readonly objects: ByName<KubeObject>
  readonly unsettled: Set<string>
}

const nameOfMember = ({ name }: Member): string => fleetMemberName(name)
const nameOfObject = ({ metadata }: KubeObject): string => metadata.name

const createLedger = (): Ledger => ({
  askedAllMs: -Infinity,
  members: new ByName(nameOfMember),
  objects: new ByName(nameOfObject),
  unsettled: new Set(),
})

/** One target stands for all FleetMembers, since every change of the fleet would wake each of them. */
const WHOLE_FLEET: ObjectRef = { ...FLEET_MEMBER, name: '*' }

export const FLEET_MEMBERS: Source = {
  ...FLEET_MEMBER,
  targets: () => [WHOLE_FLEET],
  startsWith: WHOLE_FLEET,
}

function* setStatus(object: KubeObject, status: FleetMemberStatus): Program<void> {
  if (!jsonEqual(object.status, status))
    yield* update(extended(object, { status }), { subresource: 'status' })
}

/** Says whether nothing is left to ask. */
function* keep(member: Member, stored: KubeObject | undefined): Program<boolean> {
  const told = member.reachable ? yield* attempt(serverVersion(member.name)) : undefined
  // The fleet has changed, and the next pass knows why.
  if (told && E.isLeft(told) && told.left._tag === 'Unreachable') return true
  const object =
    stored ?? (yield* create({ ...FLEET_MEMBER, metadata: { name: nameOfMember(member) }, spec: {} }))
  yield* setStatus(object, statusOfMember(member, told && E.isRight(told) ? told.right : undefined, object))
  return !told || E.isRight(told)
}

function* tidy(stray: KubeObject): Program<void> {
  const status = statusOfStray(stray)
  if (status) yield* setStatus(stray, status)
  else yield* remove(stray, { resourceVersion: stray.metadata.resourceVersion })
}

function* settle(name: string, { members, objects, unsettled }: Ledger): Program<void> {
  const [member, object] = [members.get(name), objects.get(name)]
  if (member && !(yield* keep(member, object))) return yield* requeue(REFUSAL_RETRY_MS)
  if (!member && object && !object.metadata.deletionTimestamp) yield* tidy(object)
  unsettled.delete(name)
}

/** Keeps one FleetMember for each member, and writes only their status. */
export function* keepFleetMembers(): Program<void> {
  const stored = yield* listFleetMembers()
  if (stored === undefined) return yield* requeue(REFUSAL_RETRY_MS)
  const [{ members }, ledger, nowMs] = [yield* fleet(), yield* memory(createLedger), yield* now()]
  const changed = [...ledger.members.update(members), ...ledger.objects.update(stored)]
  const asksAll = nowMs >= ledger.askedAllMs + ASK_AGAIN_MS
  if (asksAll) {
    ledger.askedAllMs = nowMs
    ledger.unsettled.clear()
  }
  for (const name of asksAll ? [...members.map(nameOfMember), ...stored.map(nameOfObject)] : changed)
    ledger.unsettled.add(name)
  yield* requeue(ledger.askedAllMs + ASK_AGAIN_MS - nowMs)
  const failure = (yield* all([...ledger.unsettled].map((name) => attempt(settle(name, ledger))))).find(
    E.isLeft,
  )?.left
  if (failure === undefined) return
  yield* log(failure._tag === 'Refused' ? 'warn' : 'debug', renderError(failure))
  yield* requeue(failure._tag === 'Refused' ? REFUSAL_RETRY_MS : 'backoff')
}

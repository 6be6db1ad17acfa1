import { valueAt } from '../../core/objects/json/fields.js'
import { describeRequest } from '../../core/programs/request-error.js'
import type { Origin } from '../../core/programs/wire.js'
import type { StampedRequest } from '../world/served.js'
import type { BuiltInInvariant } from './invariant.js'

/** A leader falls silent this long before anyone takes over, so that its last requests can land. */
const SILENCE_MS = 5_000
const LEASE_DURATION_MS = 15_000

const holderOf = (lease: unknown): unknown => valueAt(lease, 'spec', 'holderIdentity')

/** Of several instances, only the one that the stored Lease names leads and writes. */
const oneLeader: BuiltInInvariant = {
  name: 'one-leader',
  start({ lease }) {
    /** By process, when its right to write ended or will end. */
    const tenureEndsMs = new Map<unknown, number>()
    let tamperedUntilMs = -Infinity
    return {
      afterWrite({ cluster, actor, before, after }, fleet) {
        const { kind, metadata } = after ?? before ?? {}
        if (kind !== 'Lease' || cluster !== fleet.hub) return
        if (metadata?.name !== lease.name || metadata.namespace !== lease.namespace) return
        // A user who edits the Lease cannot shorten the time that its holder was granted.
        if (actor !== 'controllers') tamperedUntilMs = fleet.now() + LEASE_DURATION_MS
        tenureEndsMs.set(holderOf(before), Math.max(fleet.now(), tamperedUntilMs))
        tenureEndsMs.set(holderOf(after), Infinity)
      },
      afterRequest({ cluster, request, writes }, fleet) {
        const { sender } = request as StampedRequest
        if (!sender) return undefined
        if (request.kind === 'Lease' && valueAt(request, 'name') === lease.name) {
          const isUsurped = writes.length > 0 && sender.hadRival && sender.sentMs > tamperedUntilMs
          return isUsurped ? `${sender.process} holds the Lease while another process still leads` : undefined
        }
        const endMs = tenureEndsMs.get(sender.process) ?? -Infinity
        if (fleet.now() < endMs || sender.sentMs <= endMs - SILENCE_MS) return undefined
        return `${sender.process} does not hold the Lease, and its "${describeRequest(request)}" has reached ${cluster}`
      },
    }
  },
}

/** A pass's writes reach their servers before any of the target's next pass, unless it has timed out. */
const passesInOrder: BuiltInInvariant = {
  name: 'passes-in-order',
  start() {
    const latest = new Map<string, Origin>()
    return {
      afterRequest({ actor, cluster, request }) {
        const origin = actor === 'controllers' && 'origin' in request ? request.origin : undefined
        if (!origin) return undefined
        const key = `${origin.controller} ${origin.targetKey}`
        const last = latest.get(key)
        if (!last || last.startedMs <= origin.startedMs) return void latest.set(key, origin)
        if (last.term !== origin.term || origin.hasGivenUp) return undefined
        return `"${describeRequest(request)}" reached ${cluster} after a write of a later pass for the same target`
      },
    }
  },
}

/** Writers take turns: processes, and the passes of one target. */
export const exclusionInvariants: readonly BuiltInInvariant[] = [oneLeader, passesInOrder]

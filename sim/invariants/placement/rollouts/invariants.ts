import type { BuiltInInvariant } from '../../invariant.js'
import { rolloutAdvances } from './advancing.js'
import { haltsOnDeadline, soaksInFull } from './clocks.js'
import { cordonHolds } from './cordons.js'
import { drainIsReported, drainKeepsReady } from './drains.js'
import { fleetMembersAreTrue } from './fleet-members.js'
import { picksAreFilled, picksFollowRule } from './picks.js'
import { suspendedKeepsShare, suspendedUntouched } from './suspension.js'
import { concurrencyHolds, revisionByTurn, turnsInOrder } from './turns.js'

/** Those at rest rely on each member's entry in the status, so they come after `status-is-true`. */
export const rolloutInvariants: readonly BuiltInInvariant[] = [
  revisionByTurn,
  turnsInOrder,
  concurrencyHolds,
  soaksInFull,
  haltsOnDeadline,
  suspendedUntouched,
  suspendedKeepsShare,
  cordonHolds,
  drainKeepsReady,
  picksFollowRule,
  rolloutAdvances,
  picksAreFilled,
  drainIsReported,
  fleetMembersAreTrue,
]

import type { BuiltInInvariant } from '../invariant.js'
import { deletesOnlyUnwanted, deletionLeavesNothing } from './after-writes/deletes.js'
import { earnedEventsSent, oneEventPerTransition } from './after-writes/events.js'
import { adoptionTakesFields, othersFieldsStay } from './after-writes/fields.js'
import { fightsSlowDown } from './after-writes/fights.js'
import { writesInOrder } from './after-writes/order.js'
import { foreignUntouched, recordedBeforeCreate, writesOnlyWanted } from './after-writes/ownership.js'
import { nothingMovesInGrace, plansFollowRule, startsWithItsCount } from './after-writes/plans.js'
import { falseUntilTrue, statusOnlyOnChange } from './after-writes/reports.js'
import { indexesGrow, prunesOnlyUnused, wholeRevisions } from './after-writes/revisions.js'
import { secretsStaySecret } from './after-writes/secrets.js'
import { membersConverge, revisionsFollowHub } from './at-rest/members.js'
import { replicasSum } from './at-rest/replicas.js'
import { statusIsTrue } from './at-rest/status.js'
import { rolloutInvariants } from './rollouts/invariants.js'

/** Where several are broken at once, the first is reported, so a cause comes before its effects. */
export const placementInvariants: readonly BuiltInInvariant[] = [
  foreignUntouched,
  deletesOnlyUnwanted,
  recordedBeforeCreate,
  deletionLeavesNothing,
  writesOnlyWanted,
  writesInOrder,
  othersFieldsStay,
  fightsSlowDown,
  secretsStaySecret,
  wholeRevisions,
  indexesGrow,
  prunesOnlyUnused,
  plansFollowRule,
  nothingMovesInGrace,
  startsWithItsCount,
  oneEventPerTransition,
  statusOnlyOnChange,
  falseUntilTrue,
  revisionsFollowHub,
  membersConverge,
  adoptionTakesFields,
  replicasSum,
  statusIsTrue,
  earnedEventsSent,
  ...rolloutInvariants,
]

import type { BuiltInInvariant } from '../invariant.js'
import { deletesOnlyUnwanted } from './after-writes/deletes.js'
import { earnedEventsSent, oneEventPerTransition } from './after-writes/events.js'
import { adoptionTakesFields, othersFieldsStay } from './after-writes/fields.js'
import { fightsSlowDown } from './after-writes/fights.js'
import { deletionLeavesNothing } from './after-writes/finalizer.js'
import { writesInOrder } from './after-writes/order.js'
import { foreignUntouched, recordedBeforeCreate, writesOnlyWanted } from './after-writes/ownership.js'
import {
  nothingMovesInGrace,
  plansAroundClosures,
  plansFollowRule,
  startsWithItsCount,
} from './after-writes/plans.js'
import { falseUntilTrue, statusOnlyOnChange } from './after-writes/reports.js'
import { indexesGrow, prunesOnlyUnused, wholeRevisions } from './after-writes/revisions.js'
import { secretsStaySecret } from './after-writes/secrets.js'
import { membersConverge, revisionsFollowHub } from './at-rest/members.js'
import { replicasSum } from './at-rest/replicas.js'
import { statusIsTrue } from './at-rest/status.js'
import { noNeedlessReads } from './between-steps/economy.js'
import { noFalseAlarm } from './details/alarms.js'
import { reportsNameCauses } from './details/causes.js'
import { eventsAreTrue } from './details/notes.js'
import { settlesInTime } from './details/promptness.js'
import { readinessIsTrue } from './details/readiness.js'
import { recordsAreExact } from './details/records.js'
import { noNeedlessWrites } from './details/restraint.js'
import { noFalseSuccess } from './details/success.js'
import { contestsAreExact } from './between-steps/contests.js'
import { rightBetweenSteps } from './between-steps/convergence.js'
import { operationsFollowRule } from './previews/operations.js'
import { planTellsTruth } from './previews/plan.js'
import { rehearsalIsTrue } from './previews/rehearsal.js'
import { retriesBackOff } from './requests/backoff.js'
import { writesAreExact } from './requests/bodies.js'
import { writesHaveCause } from './requests/causes.js'
import { ownValuesStay } from './requests/own-values.js'
import { takesOnlyNeeded } from './requests/takeover.js'
import { rolloutInvariants } from './rollouts/invariants.js'
import { progressIsTrue } from './details/progress/record.js'

/** These know all that the built-in generators do, and not all that a scenario can, such as a hub's RBAC or older CRDs. */
const details = (...all: BuiltInInvariant[]): BuiltInInvariant[] =>
  all.map((each) => ({ ...each, onlyWhereListed: true }))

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
  ...details(noNeedlessWrites, noFalseSuccess, noFalseAlarm, eventsAreTrue, settlesInTime),
  ...details(writesAreExact, takesOnlyNeeded, ownValuesStay, retriesBackOff, writesHaveCause),
  ...details(rightBetweenSteps, contestsAreExact, noNeedlessReads),
  revisionsFollowHub,
  membersConverge,
  adoptionTakesFields,
  replicasSum,
  statusIsTrue,
  earnedEventsSent,
  ...rolloutInvariants,
  plansAroundClosures,
  ...details(progressIsTrue, reportsNameCauses, recordsAreExact, readinessIsTrue),
  ...details(planTellsTruth, rehearsalIsTrue, operationsFollowRule),
]

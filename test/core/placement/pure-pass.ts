import * as E from 'fp-ts/lib/Either.js'
import fc from 'fast-check'
import { computeClusterOperations } from '../../../core/index.js'
import { deepFreeze } from '../../../core/objects/json/fields.js'
import { identityOf } from '../../../core/objects/object.js'
import { policyOf } from '../../../core/placement/api/policy.js'
import { divideReplicas, subjectsOf } from '../../../core/placement/how-many-replicas/divide-replicas.js'
import { intentOf } from '../../../core/placement/what-to-hold/intent.js'
import { availabilityOf } from '../../../core/placement/what-to-report/available.js'
import { decidedStatus, statusAfterWrites } from '../../../core/placement/what-to-report/next-status.js'
import { decideMember, unreadMember } from '../../../core/placement/what-to-write/decide.js'
import { withRereads } from '../../../core/placement/what-to-write/reading.js'
import { NO_ATTEMPTS, outcomeOf } from '../../../core/placement/when-to-retry/retries.js'
import { snapshottedVerdict } from '../../../core/placement/which-revision/revisions.js'
import { claimOf } from '../../../core/placement/who-owns-a-copy/claim.js'
import { withBuiltInAdapters } from '../../../core/scheduling/registry.js'

const NOW_MS = 1_900_000_000_000
const OWNER = 'Placement/shop/p'
const KINDS = [
  { apiVersion: 'v1', kind: 'ConfigMap' },
  { apiVersion: 'apps/v1', kind: 'Deployment' },
]

const resource = fc
  .tuple(fc.constantFrom(...KINDS), fc.constantFrom('a', 'b', 'c'), fc.nat(7))
  .map(([kind, name, value]) => ({
    ...kind,
    metadata: { name, namespace: 'shop' },
    ...(kind.kind === 'ConfigMap' ? { data: { value: `${value}` } } : { spec: { replicas: value } }),
  }))

const placed = (object) =>
  computeClusterOperations({ owner: OWNER, clusters: [{ name: 'any', desired: [object], observed: [] }] })
    .operations[0].object

const member = fc.record({
  name: fc.constantFrom('eu', 'us', 'asia', 'constructor'),
  labels: fc.record({ env: fc.constantFrom('prod', 'prod', 'test') }),
  reachable: fc.constantFrom(true, true, true, false),
  runs: fc.nat(1),
  held: fc.uniqueArray(fc.oneof(resource, resource.map(placed)), { selector: identityOf }),
})

/** A placement with two revisions, and members that are each to run one of them. */
export const cases = fc
  .record({
    spec: fc.record({
      resourceSelectors: fc.constant(KINDS),
      clusterSelector: fc.constant({ matchLabels: { env: 'prod' } }),
      whenExists: fc.constantFrom('Refuse', 'Adopt'),
      replicas: fc.record({ mode: fc.constantFrom('Duplicate', 'Divide', 'Member') }),
    }),
    revisions: fc
      .array(fc.uniqueArray(resource, { selector: identityOf }), { minLength: 2, maxLength: 2 })
      .map((each) => each.map((resources, index) => ({ index, hash: `${index}`, resources }))),
    members: fc.uniqueArray(member, { selector: ({ name }) => name }),
  })
  .map((given) => {
    const clusters = given.members.map(({ name }) => ({ name, state: 'Progressing', mayHoldCopies: true }))
    return JSON.parse(JSON.stringify({ ...given, status: { kinds: KINDS, clusters } }))
  })

/** One pass, from the decisions alone: each question is answered from the case. */
export function decide(given, { hubAnswers = true } = {}) {
  const { spec, status, revisions, members } = deepFreeze(given)
  const metadata = { name: 'p', namespace: 'shop', uid: 'uid', generation: 1 }
  const placement = deepFreeze({ apiVersion: 'fleetwright.dev/v1alpha1', kind: 'Placement', metadata, spec })
  const policy = policyOf(placement).right
  const selected = members.filter(({ labels }) => labels.env === 'prod')
  const unscheduled = intentOf(placement, status, members, {
    policy,
    revision: revisions[1],
    revisions: new Map(selected.map(({ name, runs }) => [name, revisions[runs]])),
    lastRun: revisions,
  })
  const copiesOn = ({ held }) =>
    new Map(held.filter((x) => x.metadata.annotations).map((x) => [identityOf(x), x]))
  const schedule = divideReplicas({
    intent: deepFreeze(unscheduled),
    policy: policy.replicas,
    subjects: subjectsOf(unscheduled, withBuiltInAdapters([])),
    readings: new Map(
      selected
        .filter((x) => x.reachable)
        .map((x) => [x.name, E.right({ copies: copiesOn(x), pods: new Map() })]),
    ),
    ledger: status.scheduling,
    nowMs: NOW_MS,
  })
  const { intent } = deepFreeze(schedule)
  const decisions = intent.goals.map((goal) => {
    const { held, reachable, runs } = goal.member
    if (!reachable) return unreadMember(goal, 'unreachable')
    const claim = {
      ...claimOf(placement, members),
      wanted: new Map(revisions[runs].resources.map((x) => [identityOf(x), x])),
    }
    let evidence = { reading: { objects: copiesOn(goal.member) }, thorough: true }
    for (;;) {
      const decision = decideMember(intent, goal, deepFreeze(evidence))
      const { ask, objects } = decision.question ?? {}
      const { reading } = evidence
      const find = (object) => held.find((x) => identityOf(x) === identityOf(object))
      if (ask === 'objects')
        evidence = { ...evidence, reading: withRereads(reading, objects, objects.map(find)) }
      else if (ask === 'everyCopy') evidence = { ...evidence, reading: { ...reading, everyCopy: held } }
      else if (hubAnswers && !evidence.claims) evidence = { ...evidence, claims: { own: claim } }
      else return decision
    }
  })
  const outcomes = decisions.map((decision) =>
    outcomeOf(deepFreeze(decision), new Map(), NO_ATTEMPTS, NOW_MS),
  )
  const snapshotted = snapshottedVerdict(E.right(revisions[1]))
  const decided = decidedStatus(
    status,
    [snapshotted],
    { spec, schedule, selection: { members: selected } },
    availabilityOf(schedule, undefined),
  )
  return { decisions, status: statusAfterWrites(deepFreeze(decided), intent, outcomes, NOW_MS) }
}

/** The case once a pass's writes have been made and its status stored. */
export function made(given, { decisions, status }) {
  const members = given.members.map((each) => {
    const held = new Map(each.held.map((object) => [identityOf(object), object]))
    for (const { type, identity, object } of decisions.find((x) => x.goal.member.name === each.name)
      ?.writes ?? []) {
      if (type === 'delete') held.delete(identity)
      else held.set(identity, object)
    }
    return { ...each, held: [...held.values()] }
  })
  return { ...given, members, status }
}

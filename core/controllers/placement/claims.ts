import * as E from 'fp-ts/lib/Either.js'
import { valueAt } from '../../objects/json/fields.js'
import { identityOf } from '../../objects/object.js'
import { matchesSelector } from '../../objects/selectors.js'
import { get } from '../../programs/client.js'
import { all, attempt, fleet, log, type Program } from '../../programs/program.js'
import { readRevision } from '../../programs/snapshot-store/read.js'
import { selectResources } from '../../programs/snapshot-store/select.js'
import type { Change } from '../../sync/changes.js'
import { hasSpoiltMarksOfAnother, ownerOf } from '../../sync/marks.js'
import { type Placement, placementNamed } from './api.js'
import type { Intent } from './intent.js'
import { isUnclaimedNamespace } from './namespaces.js'
import type { Observation } from './observe.js'
import { policyOf } from './policy.js'
import type { PlacementSpec } from './spec.js'

/** Whether an owner certainly does not want an object in a member. Doubt counts as wanting it. */
type Disclaims = (cluster: string, identity: string) => boolean

const EVERYTHING: Disclaims = () => true
const NOTHING: Disclaims = () => false

export const orphansCopies = (placement: Placement): boolean =>
  valueAt(placement.spec, 'whenDeleted') === 'Orphan'

function* wantedIdentities(
  placement: Placement,
  spec: PlacementSpec,
): Program<ReadonlySet<string> | undefined> {
  if (spec.revision !== undefined) {
    const pinned = yield* readRevision(placement, spec.revision)
    return E.isRight(pinned) ? new Set(pinned.right.resources.map(identityOf)) : undefined
  }
  const { namespace } = placement.metadata
  const selected = yield* selectResources(spec.resourceSelectors, { namespace, live: true })
  return E.isRight(selected) ? new Set(selected.right.map(identityOf)) : undefined
}

function* disclaimedBy(placement: Placement, clusters: ReadonlySet<string>): Program<Disclaims> {
  const policy = policyOf(placement)
  if (E.isLeft(policy)) return NOTHING
  const { members } = yield* fleet()
  const selected = new Map(
    members.map(({ name, labels }) => [name, matchesSelector(policy.right.members, labels)]),
  )
  const wanted = [...clusters].some((cluster) => selected.get(cluster))
    ? yield* wantedIdentities(placement, policy.right.spec)
    : undefined
  return (cluster, identity) =>
    selected.get(cluster) === false || (selected.has(cluster) && wanted?.has(identity) === false)
}

/** Asks the hub's server, never a cache, what an owner may lose in these clusters. */
function* askHub(
  owner: string,
  clusters: ReadonlySet<string>,
  purpose: 'delete' | 'adopt',
): Program<Disclaims> {
  const ref = placementNamed(owner)
  const placement = ref && (yield* get(ref, { live: true }))
  if (placement === undefined) return purpose === 'adopt' ? EVERYTHING : NOTHING
  if (!placement.metadata.deletionTimestamp) return yield* disclaimedBy(placement, clusters)
  return purpose === 'delete' && orphansCopies(placement) ? NOTHING : EVERYTHING
}

/** The owner who must let go of the object before a change can be made. */
function claimantOf({ adopt, owner }: Intent, change: Change): string | undefined {
  if (change.type === 'delete') return owner.name
  return change.type === 'conflict' && adopt ? ownerOf(change.observed) : undefined
}

/** A member's changes, with the deletes that the hub has not confirmed set aside. */
export interface Decision extends Observation {
  readonly unconfirmed: ReadonlySet<Change>
}

function decide(intent: Intent, observation: Observation, answers: ReadonlyMap<string, Disclaims>): Decision {
  const unconfirmed = new Set<Change>()
  const changes = observation.changes.map((change): Change => {
    const claimant = claimantOf(intent, change)
    const free =
      claimant === undefined || answers.get(claimant)?.(observation.goal.member.name, change.identity)
    // A withdrawal rests on the schedule, which is read live and stored before it is acted on.
    const withdrawn = observation.goal.wanted.withdrawn?.has(change.identity)
    if (change.type === 'delete' && !free && !withdrawn) unconfirmed.add(change)
    if (change.type !== 'conflict' || change.observed.metadata.deletionTimestamp) return change
    // Two placements that both adopted such an object would take it from each other for ever.
    if (hasSpoiltMarksOfAnother(intent.owner, change.observed)) return change
    return (intent.adopt && free) || isUnclaimedNamespace(change.observed)
      ? { ...change, type: 'update' }
      : change
  })
  return { ...observation, changes, unconfirmed }
}

/**
 * Confirms deletes, and turns the conflicts that may be adopted into updates. It asks once an owner,
 * however many copies are concerned, and a question that fails frees nothing.
 */
export function* settleClaims(intent: Intent, observations: readonly Observation[]): Program<Decision[]> {
  const questions = new Map<string, Set<string>>()
  for (const { goal, changes } of observations) {
    for (const change of changes) {
      const claimant = claimantOf(intent, change)
      if (claimant !== undefined)
        questions.set(claimant, (questions.get(claimant) ?? new Set<string>()).add(goal.member.name))
    }
  }
  function* ask([owner, clusters]: [string, Set<string>]): Program<[string, Disclaims]> {
    const answer = yield* attempt(askHub(owner, clusters, owner === intent.owner.name ? 'delete' : 'adopt'))
    return [owner, E.isRight(answer) ? answer.right : NOTHING]
  }
  const answers = new Map(yield* all([...questions].map(ask)))
  const decisions = observations.map((observation) => decide(intent, observation, answers))
  if (decisions.some(({ unconfirmed }) => unconfirmed.size > 0))
    yield* log('debug', 'the hub did not confirm a delete')
  return decisions
}

import { valueAt } from '../../core/objects/json/fields.js'
import { copyJson } from '../../core/objects/json/json-text.js'
import { placementCrds } from '../../core/placement/api/crds.js'
import { definitionsIn } from '../../core/runtime/scheduling/watched-clusters.js'
import type { Random } from '../apiserver/contract/api-server.js'
import {
  ENDS_AS_CREATED,
  ENDS_THE_SAME,
  isDisturbance,
  isExpectation,
  UNTIL_IDLE,
} from '../scenario/end-state/twins.js'
import type { LoadedScenario } from '../scenario/load.js'
import { DEFAULT_SEED, type RunOptions, stageOptionsOf } from '../scenario/run.js'
import type { Scenario } from '../scenario/scenario.js'
import type { Step } from '../scenario/verbs/table.js'
import { seededRandom } from '../world/random.js'
import type { Campaign } from './campaign.js'
import { withLeaseIfNeeded } from './histories/hard-faults.js'
import { drawSeed, pick } from './histories/history.js'
import { keepingRights, type Rehearsal, rehearse } from './rehearsal.js'
import { faultsFor } from './scenario-campaign.js'
import { Itinerary, type Stop } from './vary/itinerary.js'
import { resolveKind } from './vary/kinds.js'
import { patchBetween } from './vary/referee.js'
import { crdsIn, subjectsOf } from './vary/subjects.js'

/** Of the random histories. */
const FAULTY_SHARE = 0.4
const WHOLE_STORY_SHARE = 0.2
const HASTY_SHARE = 0.3
const PAUSED_SHARE = 0.3
const PAUSES = ['1s', '15s', '70s']
/** In place of an expectation, which was about another spec. */
const BREATHER: Step = { wait: '15s', afterRequests: UNTIL_IDLE }

function itinerariesOf(
  scenario: Scenario,
  kinds: readonly string[],
  run: RunOptions,
  seed: number,
): Itinerary[] {
  const hub = scenario.clusters[0]?.name ?? ''
  const own = definitionsIn(hub, stageOptionsOf(scenario, run).controllers, { hub })
  const installed = [...own.map(({ crd }) => crd), ...placementCrds]
  const crds = [...crdsIn(scenario.steps), ...installed]
  return [...new Set(kinds.map((kind) => resolveKind(kind, crds)))].map(
    (kind) => new Itinerary(kind, subjectsOf(kind, scenario, installed), seed),
  )
}

/** They are not optional: the server is known to take them, and the twin may count on that. */
function editsOf({ subject: { object, creation }, specs, lastVerb, isRandom }: Stop, random: Random): Step[] {
  const { cluster, namespace } = creation
  const { apiVersion, kind, metadata } = object
  const identity = { apiVersion, kind, metadata: { name: metadata.name, namespace: metadata.namespace } }
  return specs.flatMap((spec, index) => {
    const write =
      lastVerb === 'patch' && index === specs.length - 1
        ? { patch: { ...identity, ...patchBetween(specs[index - 1] ?? object, spec) } }
        : { apply: spec, manager: valueAt(creation, 'manager') }
    const isHasty = isRandom && random() < HASTY_SHARE
    const afterRequests = isHasty ? 1 + Math.floor(random() ** 2 * 10) : UNTIL_IDLE
    const edit = { ...write, cluster, namespace, afterRequests } as Step
    return isRandom && random() < PAUSED_SHARE ? [edit, { wait: pick(PAUSES, random) }] : [edit]
  })
}

/**
 * Histories that edit a passing scenario's objects of those kinds, and must end as if each had been created
 * with its last spec. Throws if a kind cannot be varied, or if the scenario does not pass as it is.
 */
export function varyCampaign(
  loaded: LoadedScenario,
  kinds: readonly string[],
  { controllers, invariants, services, seed = DEFAULT_SEED }: RunOptions = {},
  rehearsed?: Rehearsal,
): Campaign {
  const run = { controllers, invariants, services }
  const { scenario } = loaded
  const itineraries = itinerariesOf(scenario, kinds, run, seed)
  const rehearsal = rehearsed ?? rehearse(loaded, run)
  const { story, files, tail } = rehearsal
  const withFaults = faultsFor(scenario, rehearsal)
  // The direct run has no faults either, so one comparison does for both.
  const usual = story.invariants?.filter(
    (name) => name !== ENDS_THE_SAME || scenario.invariants?.includes(name),
  )
  const checked = [...new Set([...(usual ?? []), ENDS_AS_CREATED])]

  const history = (index: number): Scenario => {
    const itinerary = itineraries[index % itineraries.length] as Itinerary
    const stop = itinerary.at(Math.floor(index / itineraries.length))
    const random = seededRandom(seed, `history ${index}`)
    const edits = editsOf(stop, random)
    const { opening } = stop.subject
    const sequel = story.steps
      .slice(opening)
      .flatMap((step) => (isDisturbance(step) ? [] : isExpectation(step) ? [BREATHER] : [step]))
    const chance = stop.isRandom ? random() : 1
    const steps =
      chance < FAULTY_SHARE
        ? [...withFaults(edits, random, seededRandom(seed, `hard faults ${index}`)), tail]
        : [...edits, ...(chance < FAULTY_SHARE + WHOLE_STORY_SHARE ? [BREATHER, ...sequel] : [])]
    return withLeaseIfNeeded({
      ...story,
      name: `${scenario.name}, history ${index} of seed ${seed}`,
      invariants: checked,
      ...(stop.isRandom && { seed: drawSeed(random) }),
      steps: [...story.steps.slice(0, opening), ...steps],
    })
  }
  // As a file would hold it, so that what is played is what is saved.
  return { run, files, branches: [], history: (index) => copyJson(keepingRights(rehearsal, history(index))) }
}

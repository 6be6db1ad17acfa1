import {
  type Codec,
  type Decoded,
  described,
  flag,
  integer,
  listOf,
  mapOf,
  nonEmptyText,
  oneOf,
  refined,
  satisfying,
  struct,
  text,
} from '../../objects/codecs.js'
import { duration, durationMs } from '../../objects/duration.js'
import { LabelSelector } from '../../objects/selectors.js'
import { describeUnknown } from '../../objects/text/nearest.js'

const PERCENTAGE = /^(?:100|[1-9][0-9]?)%$/

const concurrency = satisfying<number | string>(
  'a whole number of at least 1, or a share from 1% to 100%',
  { 'x-kubernetes-int-or-string': true, minimum: 1, pattern: PERCENTAGE.source },
  (x) => (typeof x === 'string' ? PERCENTAGE.test(x) : Number.isSafeInteger(x) && (x as number) >= 1),
)

const stage = struct(
  { name: described('Names the stage in approved and in the status.', nonEmptyText) },
  {
    clusterSelector: described('Its members; absent, those that no stage selects.', LabelSelector),
    approval: described('Whether a revision must be named in approved to enter.', flag),
    maxConcurrent: described(
      'How many members may have the revision and not be available; absent, all. A share is rounded down, to at least 1.',
      concurrency,
    ),
    soak: described('How long its members must stay available before the next stage starts.', duration),
  },
)

const rollout = struct(
  {},
  {
    stages: described('In order. Members in no stage come last.', listOf(stage)),
    approved: described('By stage, the revision that may enter it.', mapOf(integer(0))),
    deadline: described(
      'How long one member may take to become available. The default is 15m.',
      refined(duration, (written) => (durationMs(written) > 0 ? undefined : 'expected more than no time')),
    ),
    onFailure: described('What follows a missed deadline. The default is Halt.', oneOf('Halt', 'Rollback')),
  },
)

export type StageSpec = Decoded<typeof stage>
export type RolloutSpec = Decoded<typeof rollout>

function objectionToNames({ stages = [], approved = {} }: RolloutSpec): string | undefined {
  const names = stages.map(({ name }) => name)
  const repeated = names.find((name, index) => names.indexOf(name) < index)
  if (repeated !== undefined) return `two stages are named ${JSON.stringify(repeated)}`
  const unknown = Object.keys(approved).find((name) => !names.includes(name))
  return unknown === undefined ? undefined : `approved: ${describeUnknown('stage', unknown, names)}`
}

export const RolloutSpec: Codec<RolloutSpec> = described(
  'Takes each revision through stages; absent, all members get it at once.',
  refined(rollout, objectionToNames),
)

const progress = struct(
  {
    revision: described('The revision that is being rolled out, or last was.', integer(0)),
    state: oneOf('Progressing', 'Soaking', 'AwaitingApproval', 'Halted', 'RolledBack', 'Complete'),
  },
  {
    stage: described('Where it stands. Members in no stage have no name.', text),
    message: described('What it waits for, or why it stopped.', text),
    completeRevision: described('The last revision that passed all stages, or was pinned.', integer(0)),
    passed: described(
      'The stages that a later revision has passed.',
      listOf(struct({ name: text, revision: integer(0) }, {})),
    ),
    given: described(
      'The revision that each member has had its turn for. It is stored before it is acted on.',
      listOf(struct({ revision: integer(0), members: listOf(text) }, {})),
    ),
    soakingSince: described('Since when all members of the stage have been available.', text),
    unavailable: described(
      'The members whose deadline is running, by when it began.',
      listOf(struct({ since: text, members: listOf(text) }, {})),
    ),
    overridesFrom: described(
      'Revisions from before the placement had stages take their overrides from this one.',
      integer(0),
    ),
  },
  'keep',
)

export type Progress = Decoded<typeof progress>
export const Progress: Codec<Progress> = described('How far the staged rollout has got.', progress)

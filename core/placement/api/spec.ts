import {
  anything,
  type Codec,
  type Decoded,
  described,
  flag,
  integer,
  listOf,
  nonEmptyText,
  oneOf,
  struct,
  text,
} from '../../objects/codecs.js'
import { LabelSelector } from '../../objects/selectors.js'
import { ReplicaSpec } from '../../scheduling/policy.js'
import { MergePatch, withAnyOf } from './merge-patch.js'
import { PickSpec } from './pick.js'
import { RolloutSpec } from './rollout.js'
import { PlacementSelector } from './selectors.js'

const patchOperation = struct(
  { op: oneOf('add', 'remove', 'replace', 'move', 'copy', 'test'), path: text },
  { from: text, value: anything },
)

const target = struct(
  { kind: nonEmptyText },
  { apiVersion: nonEmptyText, namespace: nonEmptyText, name: nonEmptyText },
)

const ignoredFields = struct(
  {
    target: described(
      'The objects that have the fields. A field that is left out matches every object.',
      target,
    ),
    paths: described("JSON pointers. A list index counts the hub's items.", listOf(text)),
  },
  {},
)

const override = withAnyOf(
  ['patch', 'merge'],
  struct(
    { target: described('The objects to patch. A field that is left out matches every object.', target) },
    {
      patch: described(
        'A JSON Patch. It cannot change what the object is, or where.',
        listOf(patchOperation),
      ),
      merge: MergePatch,
      clusterSelector: described('The members that get the patch; absent, all of them.', LabelSelector),
    },
  ),
)

const spec = struct(
  {
    resourceSelectors: described(
      'The objects on the hub to place: by name, by label, or all of a kind.',
      listOf(PlacementSelector),
    ),
  },
  {
    clusterSelector: described('The members to place them on; absent, every member.', LabelSelector),
    pick: PickSpec,
    suspend: described('The members that get no write of any kind; {} is every member.', LabelSelector),
    rollout: RolloutSpec,
    replicas: ReplicaSpec,
    mirrorStatus: described(
      "Writes the members' summed status to the hub's workloads. The default is false.",
      flag,
    ),
    overrides: described('Changes to the copies on some members, made in order.', listOf(override)),
    ignoreFields: described(
      "Fields that are each member's own: neither copied nor reverted.",
      listOf(ignoredFields),
    ),
    whenExists: described(
      'What to do when a member has an object of the same name that is not ours. The default is Refuse.',
      oneOf('Refuse', 'Adopt'),
    ),
    whenDeleted: described(
      'What becomes of the copies when the placement is deleted. The default is Delete.',
      oneOf('Delete', 'Orphan'),
    ),
    revision: described('Pins the members to this snapshot; absent, they follow the latest.', integer(0)),
    revisionHistoryLimit: described('How many revisions to keep. The default is 10.', integer(0)),
  },
)

export type Override = Decoded<typeof override>
export const Override: Codec<Override> = override
export type IgnoredFields = Decoded<typeof ignoredFields>
export type PlacementSpec = Decoded<typeof spec>
export const PlacementSpec: Codec<PlacementSpec> = described('What to place, and where.', spec)

export const DEFAULT_REVISION_HISTORY_LIMIT = 10

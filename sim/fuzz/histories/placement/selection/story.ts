import fc, { type Arbitrary } from 'fast-check'
import { type KubeObject, NAMESPACE } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { type Cast, membership, onHub, onMembers } from '../actions.js'
import { clusterSelector, fleetOf, sometimes } from '../choices.js'
import { named } from '../objects.js'
import type { Specimen } from '../specimens.js'
import { onPlacements, respecify } from '../specs.js'

/** Placements that reach the same few objects of the namespace `shop` by different routes. */
interface Story {
  readonly name: string
  /** What is on the hub from the start. */
  readonly onHub: readonly Specimen[]
  /** What members come to hold. */
  readonly copied: readonly Specimen[]
  /** A placement and its resource selectors. */
  readonly routes: Arbitrary<readonly [KubeObject, readonly object[]]>
  readonly placements: readonly KubeObject[]
  readonly merges: Arbitrary<object[]>
  readonly before?: readonly Step[]
  readonly actions?: HistoryGenerator['actions']
}

const anyOf = (actions: HistoryGenerator['actions']): Arbitrary<Step | readonly Step[]> =>
  fc.oneof(...Object.values(actions))

export function generatorOf(story: Story): HistoryGenerator {
  const placements = fc
    .tuple(
      story.routes,
      fc.record({ clusterSelector: sometimes(clusterSelector), overrides: sometimes(story.merges) }),
    )
    .map(([[ref, resourceSelectors], spec]) => ({ ...ref, spec: { resourceSelectors, ...spec } }))
  const hub: Cast = { specimens: story.onHub, placements }
  const copies: Cast = { specimens: story.copied, placements }
  const steps = fc
    .tuple(fc.tuple(...story.onHub.map(({ versions }) => versions)), placements, placements)
    .map(([objects, first, second]): Step[] => [
      { apply: named(NAMESPACE, 'shop') },
      ...(story.before ?? []),
      { apply: [...objects, first] },
      { wait: '1s' },
      { apply: second },
    ])
  return {
    name: story.name,
    maxActions: 10,
    setting: fc.record({ clusters: fc.constant(fleetOf()), steps }),
    actions: {
      onHub: anyOf(onHub(hub)),
      edit: fc.record({ apply: fc.oneof(...story.onHub.map(({ versions }) => versions)) }),
      onMember: anyOf(onMembers(copies)),
      onPlacement: anyOf(onPlacements(copies)),
      onFleet: anyOf(membership),
      place: fc.record({ apply: placements }),
      merge: respecify(copies, fc.record({ overrides: story.merges })),
      rename: placements.map((next): Step[] => [
        { apply: next },
        { delete: story.placements.filter(({ metadata }) => metadata.name !== next.metadata.name) },
      ]),
      ...story.actions,
    },
  }
}

import fc, { type Arbitrary } from 'fast-check'
import type { KubeObject } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { pick, sometimes, value } from '../choices.js'
import { CONFIG_MAP, filled, named, placement } from '../objects.js'
import {
  drain,
  leniently,
  SETTLING,
  onClosures,
  onFleet,
  onStages,
  outage,
  patience,
  pausing,
  release,
  repick,
  withdraw,
} from './actions.js'
import { anyMember, choice, fleetOf, overrides, PLACEMENT, respecify, rollout, suspension } from './specs.js'

export const MEMBERS: readonly string[] = ['lab', 'eu', 'us', 'ap']
export const setting = (name: string, text: string): KubeObject =>
  filled(named(CONFIG_MAP, name), 'key', text)
export const settings: readonly KubeObject[] = [setting('a', '0'), setting('b', '0')]
const name = pick('a', 'a', 'b')

export const edit: Arbitrary<Step> = fc.oneof(
  { arbitrary: fc.tuple(name, value).map(([each, text]) => ({ apply: setting(each, text) })), weight: 3 },
  fc.constant({ delete: named(CONFIG_MAP, 'b') }),
)

export const drift: Arbitrary<Step> = fc.oneof(
  fc.record({ cluster: anyMember, patch: name.map((each) => setting(each, 'hotfix')) }),
  fc.record({ cluster: anyMember, delete: name.map((each) => named(CONFIG_MAP, each)) }),
)

export const stages: HistoryGenerator = {
  name: 'stages',
  maxActions: 10,
  setting: fc
    .tuple(
      pick(3, 4),
      fc.option(rollout, { freq: 8, nil: undefined }),
      sometimes(overrides('ConfigMap')),
      sometimes(outage),
      release(edit),
    )
    .map(([size, staged, overridden, trouble, first]) => ({
      clusters: fleetOf(MEMBERS.slice(0, size)),
      steps: [
        {
          apply: [
            ...settings,
            {
              ...PLACEMENT,
              spec: { resourceSelectors: [CONFIG_MAP], rollout: staged, overrides: overridden },
            },
          ],
        },
        SETTLING,
        ...leniently(trouble?.slice(0, 1), first),
      ],
    })),
  actions: {
    release: release(edit),
    edit,
    drift,
    ...onStages('ConfigMap'),
    ...onClosures,
    ...onFleet(),
    withdraw,
  },
}

/** Ties are broken by a lot that is drawn from the resource selectors. */
export const lots: Arbitrary<object[]> = pick('c', 'd', 'e', 'f', 'g', 'h').map((other) => [
  CONFIG_MAP,
  { ...CONFIG_MAP, labelSelector: { matchLabels: { other } } },
])

export const picks: HistoryGenerator = {
  name: 'picks',
  maxActions: 10,
  setting: fc
    .tuple(
      lots,
      choice,
      sometimes(rollout),
      fc.oneof(fc.tuple(drain, drain), fc.tuple(drain, drain), outage, pausing),
    )
    .map(([resourceSelectors, chosen, stagesOfIt, first]) => ({
      clusters: fleetOf(MEMBERS),
      steps: [
        {
          apply: [
            ...settings,
            { ...PLACEMENT, spec: { resourceSelectors, pick: chosen, rollout: stagesOfIt } },
          ],
        },
        { wait: '20s' },
        ...leniently(first),
      ],
    })),
  actions: {
    edit,
    drift,
    repick,
    patience,
    obstruct: fc.record({
      cluster: anyMember,
      manager: fc.constant('local-team'),
      apply: fc.constant(setting('a', 'local')),
    }),
    reselect: pick<object | null>({ matchLabels: { region: 'eu' } }, null).map((clusterSelector) =>
      respecify({ clusterSelector }),
    ),
    ...onClosures,
    ...onFleet(),
    withdraw,
  },
}

const rival = (ref: Arbitrary<KubeObject>): Arbitrary<KubeObject> =>
  fc
    .tuple(
      ref,
      fc.record({
        resourceSelectors: pick([CONFIG_MAP], [CONFIG_MAP], [{ ...CONFIG_MAP, name: 'b' }]),
        rollout: fc.option(rollout, { nil: undefined, freq: 6 }),
        pick: sometimes(sometimes(choice)),
        suspend: sometimes(sometimes(suspension)),
      }),
    )
    .map(([each, spec]) => ({ ...each, spec }))

const rename = rival(fc.constant(placement('q'))).map((apply): Step[] => [{ apply }, { delete: PLACEMENT }])
const either = pick(PLACEMENT, placement('q'))

export const stagedRivals: HistoryGenerator = {
  name: 'rivals with stages',
  maxActions: 8,
  setting: fc
    .tuple(
      rival(fc.constant(PLACEMENT)),
      fc.oneof(pausing, drain, edit),
      fc.oneof(rename, fc.record({ apply: rival(either) })),
    )
    .map(([first, before, second]) => ({
      clusters: fleetOf(MEMBERS.slice(0, 3)),
      steps: [{ apply: [...settings, first] }, SETTLING, ...leniently(before, { wait: '1s' }, second)],
    })),
  actions: {
    release: release(edit),
    place: fc.record({ apply: rival(either) }),
    rename,
    remove: fc.record({ delete: either }),
    patience,
    outage,
    ...onClosures,
  },
}

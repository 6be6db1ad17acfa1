import fc, { type Arbitrary } from 'fast-check'
import type { KubeObject } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { pick, sometimes, value } from '../choices.js'
import { CONFIG_MAP, DEFINITION, filled, named, placement, podTemplate } from '../objects.js'
import {
  drain,
  leniently,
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

const MEMBERS = ['lab', 'eu', 'us', 'ap']
const setting = (name: string, text: string): KubeObject => filled(named(CONFIG_MAP, name), 'key', text)
const settings = [setting('a', '0'), setting('b', '0')]
const name = pick('a', 'a', 'b')

const edit: Arbitrary<Step> = fc.oneof(
  { arbitrary: fc.tuple(name, value).map(([each, text]) => ({ apply: setting(each, text) })), weight: 3 },
  fc.constant({ delete: named(CONFIG_MAP, 'b') }),
)

const drift: Arbitrary<Step> = fc.oneof(
  fc.record({ cluster: anyMember, patch: name.map((each) => setting(each, 'hotfix')) }),
  fc.record({ cluster: anyMember, delete: name.map((each) => named(CONFIG_MAP, each)) }),
)

/** Longer than the soaks of most first revisions. */
const SETTLING: Step = { wait: '200s' }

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

const GAUGE = { apiVersion: 'example.com/v1', kind: 'Gauge' }

const GAUGE_DEFINITION: KubeObject = {
  ...named(DEFINITION, 'gauges.example.com'),
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind: 'Gauge', plural: 'gauges' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        subresources: { status: {} },
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      },
    ],
  },
}

/** An object whose health only a patch of its status changes, which costs far less than pods do. */
interface Patient {
  readonly ref: KubeObject
  readonly version: (text: string) => object
  readonly well: object
  readonly ill: readonly object[]
}

const conditions = (...types: string[]): object[] => types.map((type) => ({ type, status: 'True' }))
const ready = (status: string, observedGeneration?: number): object => ({
  conditions: [{ type: 'Ready', status, observedGeneration }],
})
const pods = (numberReady: number, updatedNumberScheduled: number, observedGeneration: number): object => ({
  desiredNumberScheduled: 2,
  currentNumberScheduled: 2,
  numberMisscheduled: 0,
  numberReady,
  updatedNumberScheduled,
  observedGeneration,
})
const startTime = '2020-01-01T00:00:00Z'

const PATIENTS: readonly Patient[] = [
  {
    ref: named(GAUGE, 'web'),
    version: (text) => ({ spec: { text } }),
    well: ready('True'),
    ill: [ready('False'), ready('False'), ready('True', 1)],
  },
  {
    ref: named({ apiVersion: 'apps/v1', kind: 'DaemonSet' }, 'web'),
    version: (text) => ({
      spec: { selector: { matchLabels: { app: 'web' } }, template: podTemplate({ image: `web:${text}` }) },
    }),
    well: pods(2, 2, 9),
    ill: [pods(1, 2, 9), pods(2, 1, 9), pods(2, 2, 1)],
  },
  {
    ref: named({ apiVersion: 'batch/v1', kind: 'Job' }, 'web'),
    version: (text) => ({
      spec: { backoffLimit: Number(text), template: podTemplate({}, { restartPolicy: 'Never' }) },
    }),
    well: { startTime, completionTime: startTime, conditions: conditions('SuccessCriteriaMet', 'Complete') },
    ill: [{ startTime, conditions: conditions('FailureTarget', 'Failed') }],
  },
]

function healthOf(
  { ref, version, well, ill }: Patient,
  spec: Arbitrary<object>,
): Pick<HistoryGenerator, 'setting' | 'actions'> {
  const report = (cluster: string, status: object): Step => ({
    cluster,
    subresource: 'status',
    patch: { ...ref, status },
  })
  const recover = (order: readonly string[]): Step[] =>
    order.flatMap((cluster) => [report(cluster, well), { wait: '11s' }])
  const sicken = fc.tuple(anyMember, pick(...ill)).map(([cluster, status]) => report(cluster, status))
  // A Job that has finished stays so, and only one that is made again can fail.
  const renewal: Step[] = ref.kind === 'Job' ? [{ delete: ref }] : []
  const change = fc
    .tuple(value, sometimes(sicken))
    .map(([text, ailment]): Step[] => [
      ...renewal,
      { apply: { ...ref, ...version(text) } },
      ...(ailment ? [{ wait: '1s' }, ailment] : []),
    ])
  const members = MEMBERS.slice(0, 3)
  const definitions =
    ref.kind === GAUGE.kind
      ? ['hub', ...members].map((cluster) => ({ cluster, apply: GAUGE_DEFINITION }))
      : []
  const resourceSelectors = [{ apiVersion: ref.apiVersion, kind: ref.kind }]
  return {
    setting: fc
      .tuple(spec, fc.array(sicken, { maxLength: 3 }), release(change))
      .map(([fields, ailments, first]) => ({
        clusters: fleetOf(members),
        steps: [
          ...definitions,
          {
            apply: [
              { ...ref, ...version('0') },
              { ...PLACEMENT, spec: { resourceSelectors, ...fields } },
            ],
          },
          { wait: '1s' },
          ...leniently(recover([...members, ...members]), SETTLING, ailments, first),
        ],
      })),
    actions: {
      release: release(change),
      sicken,
      recover: anyMember.map((cluster) => recover([cluster])),
      blip: fc
        .tuple(sicken, patience, patience)
        .map(([step, during, after]) => [step, during, ...recover(members), after]),
      ...onStages(ref.kind),
      ...onClosures,
      outage,
    },
  }
}

const staged = fc.record({ rollout, pick: sometimes(choice) })

export const health: readonly HistoryGenerator[] = PATIENTS.map((patient) => ({
  name: `stages of a ${patient.ref.kind}`,
  maxActions: 6,
  ...healthOf(patient, staged),
}))

/** Ties are broken by a lot that is drawn from the resource selectors. */
const lots = pick('c', 'd', 'e', 'f', 'g', 'h').map((other) => [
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

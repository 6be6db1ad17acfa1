import fc, { type Arbitrary } from 'fast-check'
import type { KubeObject } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { often, pick, sometimes, value } from '../choices.js'
import { CONFIG_MAP, kindOf, DEFINITION, named, podTemplate } from '../objects.js'
import { blinding, leniently, onClosures, onStages, outage, patience, release, SETTLING } from './actions.js'
import { anyMember, choice, fleetOf, PLACEMENT, rollout } from './specs.js'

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
    ill: [ready('False'), ready('False', 9), ready('True', 1), { ...ready('True'), observedGeneration: 1 }],
  },
  {
    ref: named({ apiVersion: 'apps/v1', kind: 'DaemonSet' }, 'web'),
    version: (text) => ({
      spec: {
        selector: { matchLabels: { app: 'web' } },
        template: podTemplate({ image: `web:${text}` }),
        updateStrategy: text === '3' ? { type: 'OnDelete' } : undefined,
      },
    }),
    well: pods(2, 2, 9),
    ill: [pods(1, 2, 9), pods(2, 1, 9), pods(2, 2, 1)],
  },
  {
    ref: named({ apiVersion: 'batch/v1', kind: 'Job' }, 'web'),
    version: (text) => ({
      spec: { template: podTemplate({ image: `web:${text}` }, { restartPolicy: 'Never' }) },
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
  const members = ['lab', 'eu', 'us']
  const recover = (order: readonly string[]): Step[] =>
    order.flatMap((cluster) => [report(cluster, well), { wait: '11s' }])
  const sicken = fc.tuple(anyMember, pick(...ill)).map(([cluster, status]) => report(cluster, status))
  // A Job that has finished stays so, and only one that is made again can fail.
  const renewal: Step[] = ref.kind === 'Job' ? [{ delete: ref }] : []
  const change = fc.tuple(value, fc.option(pick(...ill), { freq: 4 })).map(([text, ailment]): Step[] => [
    ...renewal,
    { apply: { ...ref, ...version(text) } },
    // Whichever member has had its turn shows it.
    ...(ailment ? [{ wait: '2s' }, ...members.map((cluster) => report(cluster, ailment))] : []),
  ])
  const definitions =
    ref.kind === GAUGE.kind
      ? ['hub', ...members].map((cluster) => ({ cluster, apply: GAUGE_DEFINITION }))
      : []
  const selectors = pick([kindOf(ref), CONFIG_MAP], [kindOf(ref), CONFIG_MAP], [kindOf(ref)])
  return {
    setting: fc
      .tuple(
        selectors,
        spec,
        release(change),
        often(pick(...members).map((name) => blinding(name, ref.kind))),
      )
      .map(([resourceSelectors, fields, first, doubt]) => ({
        clusters: fleetOf(members),
        steps: [
          ...definitions,
          {
            apply: [
              { ...ref, ...version('0') },
              named(CONFIG_MAP, 'settings'),
              { ...PLACEMENT, spec: { resourceSelectors, ...fields } },
            ],
          },
          { wait: '1s' },
          ...leniently(recover([...members, ...members]), SETTLING, first, doubt),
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

const staged = fc.record({ rollout, pick: sometimes(sometimes(choice)) })

export const health: readonly HistoryGenerator[] = PATIENTS.map((patient) => ({
  name: `stages of a ${patient.ref.kind}`,
  maxActions: 6,
  ...healthOf(patient, staged),
}))

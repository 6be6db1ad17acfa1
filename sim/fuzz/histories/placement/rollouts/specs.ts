import fc, { type Arbitrary } from 'fast-check'
import type { KubeObject, Labels } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { Setting } from '../../generator.js'
import { pick, sometimes } from '../choices.js'
import { placement } from '../objects.js'

export const PLACEMENT: KubeObject = placement('p')

const LABELS: Readonly<Record<string, Labels>> = {
  lab: { ring: 'canary', region: 'eu' },
  eu: { region: 'eu' },
  us: { region: 'us' },
  ap: { region: 'ap' },
}

export const fleetOf = (names: readonly string[], settings: object = {}): Setting['clusters'] => [
  { name: 'hub' },
  ...names.map((name) => ({ name, labels: LABELS[name], ...settings })),
]

export const anyMember: Arbitrary<string> = pick('lab', 'lab', 'eu', 'eu', 'us', 'us', 'ap')
export const anyLabels: Arbitrary<Labels> = pick<Labels>(...Object.values(LABELS), {})

export const CANARY = { matchLabels: { ring: 'canary' } }
export const inRegion = (region: string): object => ({ matchLabels: { region } })

/** Shorter and longer than the quiet that counts as rest. */
const soak = pick(undefined, '10s', '1m', '3m')
const maxConcurrent = pick<number | string | undefined>(undefined, 1, 1, 2, '50%', '25%')

const stage = (name: string, clusterSelector?: object): Arbitrary<object> =>
  fc.record({
    name: fc.constant(name),
    clusterSelector: fc.constant(clusterSelector),
    soak: name === 'prod' ? sometimes(soak) : soak,
    approval: name === 'prod' ? pick(true, undefined) : pick(undefined, undefined, undefined, true),
    maxConcurrent,
  })

const stages: Arbitrary<object[]> = fc.oneof(
  fc.tuple(stage('canary', CANARY), stage('prod')),
  fc.tuple(stage('canary', CANARY), stage('prod')),
  fc.tuple(stage('canary', CANARY), stage('prod', inRegion('eu'))),
  fc.tuple(stage('canary', inRegion('us')), stage('early', CANARY), stage('prod')),
  fc.tuple(stage('prod'), stage('canary', inRegion('ap'))),
)

/** The first revision is approved, so that most histories have one to return to. */
export const rollout: Arbitrary<object> = fc.record({
  stages,
  approved: fc.constant({ canary: 0, prod: 0 }),
  deadline: pick('30s', '1m', '1m', '3m'),
  onFailure: pick(undefined, 'Rollback'),
})

export const choice: Arbitrary<object> = fc.record({
  count: pick(1, 1, 2, 2, 2, 3, 5, 0),
  spreadBy: pick('region', 'region', 'ring', undefined),
})

export const suspension: Arbitrary<object> = pick<object>(CANARY, inRegion('eu'), inRegion('us'), {})

export const respecify = (spec: object, ref: KubeObject = PLACEMENT): Step => ({ patch: { ...ref, spec } })

/** A patch merges maps, so what the new value leaves out is cleared. */
export const suspend = (selector: object | null): Step =>
  respecify({ suspend: selector && { matchLabels: null, ...selector } })

export const overrides = (kind: string): Arbitrary<object[]> =>
  fc
    .tuple(pick('1', '2'), sometimes(fc.constant(inRegion('eu'))))
    .map(([tone, clusterSelector]) => [
      { target: { kind }, clusterSelector, merge: { metadata: { labels: { tone } } } },
    ])

const UNREADABLE = { matchExpressions: [{ key: 'ring', operator: 'In' }] }

/** Each with the patch that takes it back. The CRD refuses some. */
const SLIPS: readonly (readonly [object, object])[] = [
  [{ rollout: { approved: { nowhere: 1 } } }, { rollout: { approved: { nowhere: null } } }],
  [{ rollout: { deadline: '0s' } }, { rollout: { deadline: '1m' } }],
  [{ rollout: { stages: [{ name: 'prod' }, { name: 'prod' }, { name: 'canary' }] } }, { rollout: null }],
  [{ rollout: { stages: [{ name: 'prod', maxConcurrent: 0 }] } }, {}],
  [{ pick: { count: -1 } }, {}],
  [{ pick: { count: 1, spreadBy: 'not a key' } }, { pick: null }],
  [{ suspend: UNREADABLE }, { suspend: null }],
]

export const slip: Arbitrary<Step[]> = fc
  .tuple(pick(...SLIPS), pick(true, true, true, false))
  .map(([[wrong, mended], isMended]) => [
    respecify(wrong),
    { wait: '2s' },
    ...(isMended ? [respecify(mended)] : []),
  ])

import fc from 'fast-check'
import { anyMember, CANARY, inRegion, overrides, PLACEMENT, respecify, suspend } from '../specs.js'
import { often, pick, sometimes } from '../../choices.js'
import { blinding, approval, onClosures, onFleet, patience } from '../actions.js'
import { openingWith, plot } from './plot.js'
import { API_VERSION, CONFIG_MAP, foreign, named, placement, SECRET, withMetadata } from '../../objects.js'
import { drift, edit, MEMBERS, setting, settings } from '../stages.js'
import type { HistoryGenerator } from '../../../generator.js'
import type { Step } from '../../../../../scenario/verbs/table.js'

export const placing = (spec: object): Step => ({
  apply: [...settings, { ...PLACEMENT, spec: { resourceSelectors: [CONFIG_MAP], ...spec } }],
})

/** A conflict is the cheapest way to make a member unavailable. */
export const obstruct = (cluster: string): Step[] => foreign(cluster, setting('a', 'local'))
export const mend = (cluster: string): Step[] => [
  { cluster, delete: named(CONFIG_MAP, 'a') },
  { wait: '11s' },
]

const revise = (text: string): Step => ({ apply: setting('b', text) })

const canaryThenProd = (canary: object, prod: object = {}, rest: object = {}): object => ({
  rollout: {
    stages: [
      { name: 'canary', clusterSelector: CANARY, ...canary },
      { name: 'prod', ...prod },
    ],
    approved: { canary: 0, prod: 0 },
    ...rest,
  },
})

const APPROVED = { approval: true }
const GATED = canaryThenProd({}, APPROVED)
const IN_EU = { clusterSelector: inRegion('eu') }

const brokenWhileAwaitingApproval = plot(
  placing(canaryThenProd(IN_EU, APPROVED, { deadline: '1m' })),
  revise('1'),
  pick('lab', 'eu').map(obstruct),
  approval(1),
  pick<Step[]>([...mend('lab'), ...mend('eu')], [{ wait: '70s' }]),
)

const doubtInSoak = plot(
  placing(canaryThenProd({ ...IN_EU, soak: '3m' }, {}, { deadline: '1m' })),
  { wait: '10s' },
  blinding('lab', 'ConfigMap'),
  { wait: '20s' },
  [...obstruct('eu'), ...blinding('lab', 'ConfigMap')],
  { wait: '5s' },
  blinding('eu', 'ConfigMap'),
  pick<Step | Step[]>(mend('eu'), { wait: '70s' }),
)

const hotfixInSoak = plot(
  placing(canaryThenProd({ ...IN_EU, soak: '1m' })),
  suspend(CANARY),
  pick<Step | undefined>(
    { cluster: 'lab', patch: setting('a', 'hotfix') },
    { cluster: 'lab', delete: named(CONFIG_MAP, 'a') },
    undefined,
  ),
  { wait: '70s' },
  often(fc.constant(revise('1'))),
)

/** A stage waits for one member that is suspended, and for one that is not. */
const partlySuspended = plot(
  placing(canaryThenProd(IN_EU)),
  [suspend(CANARY), ...obstruct('eu')],
  revise('1'),
)

/** The revision from before the stages has no overrides of its own, and borrows a later one's. */
const stagedLater = plot(
  overrides('ConfigMap').map((each) => placing({ overrides: each, revisionHistoryLimit: 0 })),
  respecify(canaryThenProd(IN_EU, APPROVED)),
  revise('1'),
  overrides('ConfigMap').map((each) => respecify({ overrides: [...each, ...each] })),
  revise('2'),
  { cluster: 'us', delete: named(CONFIG_MAP, 'a') },
)

/** A pin needs no new revision, but its overrides do once there are stages. */
const stagedUnstored = plot(
  overrides('ConfigMap').map((each) => placing({ overrides: each, revision: 0 })),
  { failRequests: { verb: 'create', kind: 'PlacementSnapshot', status: 403, times: 4 } },
  respecify(canaryThenProd(IN_EU, APPROVED)),
)

const FIRST_REVISION = named({ apiVersion: API_VERSION, kind: 'PlacementSnapshot' }, 'p-resource-snapshot-0')

/** Nobody can tell any more what the waiting members were given, so a rival gets none of it. */
const lostRevision = plot(
  placing(GATED),
  respecify({ resourceSelectors: [{ ...CONFIG_MAP, name: 'b' }] }),
  { delete: FIRST_REVISION },
  { apply: { ...placement('q'), spec: { resourceSelectors: [{ ...CONFIG_MAP, name: 'a' }] } } },
)

const pinned = plot(
  placing(GATED),
  revise('1'),
  obstruct('us'),
  pick(0, 1).map((revision) => respecify({ revision })),
  often(fc.constant(mend('us'))),
  sometimes(fc.constant(respecify({ revision: null }))),
)

const rolledBack = plot(
  pick('Halt', 'Rollback').map((onFailure) =>
    placing(canaryThenProd({}, { maxConcurrent: 2 }, { deadline: '30s', onFailure })),
  ),
  [...obstruct('eu'), ...obstruct('ap')],
  pick<Step>(revise('1'), { apply: setting('c', '1') }),
  { wait: '35s' },
  respecify({ rollout: { onFailure: 'Rollback' } }),
  [...mend('eu'), ...mend('ap')],
)

const queued = plot(
  pick<number | string>(1, '50%').map((maxConcurrent) =>
    placing({ rollout: { stages: [{ name: 'prod', maxConcurrent }] } }),
  ),
  { partition: 'ap' },
  { wait: '3m' },
  obstruct('us'),
  revise('1'),
  mend('us'),
)

/** Each revision gets less far than the one before, so newcomers to different stages get different ones. */
const newcomers = plot(
  placing({
    revisionHistoryLimit: 0,
    rollout: {
      stages: [
        { name: 'canary', clusterSelector: CANARY },
        { name: 'early', ...IN_EU, ...APPROVED },
        { name: 'prod', ...APPROVED },
      ],
      approved: { early: 0, prod: 0 },
    },
  }),
  [respecify({ rollout: { approved: { early: 1 } } }), revise('1')],
  revise('2'),
  { join: { name: 'Far_1', labels: { region: 'eu' } } },
  pick<Step>(
    { cluster: 'lab', relabel: {} },
    respecify({ rollout: { ...(GATED as { rollout: object }).rollout, approved: { early: null } } }),
  ),
  revise('3'),
)

const mismatched = plot(
  { apply: named(CONFIG_MAP, 'kube-root-ca.crt') },
  {
    apply: {
      ...withMetadata(named(SECRET, 'token'), {
        annotations: { 'kubernetes.io/service-account.name': 'default' },
      }),
      type: 'kubernetes.io/service-account-token',
    },
  },
  pick(2, 12).map((length) =>
    placing({
      resourceSelectors: [
        { ...SECRET, name: 'token' },
        { ...CONFIG_MAP, name: 'kube-root-ca.crt' },
        ...Array.from({ length }, (_, i) => ({ ...CONFIG_MAP, name: `absent-${i}` })),
      ],
    }),
  ),
)

/** What holds a revision up between stages, and what lets it go on. */
export const gates: HistoryGenerator = {
  name: 'gates between stages',
  maxActions: 3,
  setting: openingWith(
    MEMBERS,
    brokenWhileAwaitingApproval,
    doubtInSoak,
    hotfixInSoak,
    hotfixInSoak,
    partlySuspended,
    stagedUnstored,
    stagedLater,
    lostRevision,
    pinned,
    rolledBack,
    queued,
    newcomers,
    mismatched,
  ),
  actions: {
    edit,
    drift,
    obstruct: anyMember.map(obstruct),
    mend: anyMember.map(mend),
    approve: pick(1, 2, 3).map(approval),
    patience,
    ...onClosures,
    ...onFleet(),
  },
}

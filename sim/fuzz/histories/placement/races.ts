import fc, { type Arbitrary } from 'fast-check'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { RequestFailure } from '../../../faults/fault.js'
import type { Step } from '../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../generator.js'
import { holder, pick, value } from './choices.js'
import {
  API_VERSION,
  CONFIG_MAP,
  filled,
  foreign,
  named,
  placeEverything,
  SECRET,
  together,
  WIDE_TEXT,
} from './objects.js'

const overriding = (path: string): object => ({
  resourceSelectors: [CONFIG_MAP, SECRET],
  overrides: [{ target: { kind: 'ConfigMap' }, patch: [{ op: 'replace', path, value: 'x' }] }],
})

const failing = (
  cluster: Arbitrary<string>,
  ...requests: Pick<RequestFailure, 'verb' | 'kind' | 'applied'>[]
): Arbitrary<Step> =>
  fc
    .tuple(cluster, pick(...requests), pick(500, 503, 0), pick(1, 2, 8))
    .map(([cluster, request, status, times]) => ({ cluster, failRequests: { ...request, status, times } }))

const hub = fc.constant('hub')
const placed = pick(named(CONFIG_MAP, 'a'), named(CONFIG_MAP, 'b'))
const unplaced = fc.constant(named(CONFIG_MAP, 'c'))
const withdrawn = named({ apiVersion: API_VERSION, kind: 'Placement' }, 'p')
const lag = pick('3s', '40s')

/** Somebody takes a name in a member unseen, just as the hub's object of that name changes. */
const colliding = (refs: Arbitrary<KubeObject>, edit: (ref: KubeObject) => Step): Arbitrary<Step[]> =>
  fc
    .tuple(holder, lag, refs)
    .map(([cluster, lagWatch, ref]) => [
      ...together({ cluster, lagWatch }, ...foreign(cluster, filled(ref, 'mine', 'yes')), edit(ref)),
      { wait: '1s' },
    ])

const hindered = (fault: RequestFailure, ...steps: Step[]): Step[] => [
  ...together({ failRequests: fault }, ...steps),
  { wait: '1s' },
]

const ONCE = { status: 500, times: 1 }

/** Each fails one request at the worst moment, and leaves the fleet as it was. */
export const mishaps: readonly Arbitrary<Step[]>[] = [
  placed.map((ref) => [
    ...hindered({ ...ONCE, verb: 'list', kind: 'Placement' }, { delete: ref }),
    { apply: filled(ref, 'k', '0') },
  ]),
  value.map((text) =>
    hindered(
      { ...ONCE, verb: 'create', kind: 'PlacementSnapshot' },
      { apply: filled(named(SECRET, 's'), 'k', text) },
    ),
  ),
  value.map((text) =>
    hindered(
      { verb: 'update', kind: 'Placement', status: 409, times: 1 },
      { apply: filled(named(CONFIG_MAP, 'a'), 'k', text) },
    ),
  ),
  fc
    .tuple(holder, placed)
    .map(([cluster, ref]) => [
      ...together(
        { cluster, failRequests: { ...ONCE, verb: 'get', kind: 'ConfigMap' } },
        { cluster, delete: ref },
      ),
      { wait: '1s' },
    ]),
  fc
    .boolean()
    .map((applied) => [
      ...hindered(
        { ...ONCE, kind: 'Event', applied },
        { failRequests: { ...ONCE, verb: 'update', kind: 'Placement', applied } },
        { apply: { ...placeEverything, spec: overriding('/missing/key') } },
      ),
      { apply: placeEverything },
    ]),
]

/** Faults aimed at the edits that they matter to. Drawn apart, the two would seldom meet. */
export const races: HistoryGenerator['actions'] = {
  collideWithDelete: colliding(placed, (ref) => ({ delete: ref })),
  collideWithWrite: colliding(fc.oneof({ arbitrary: unplaced, weight: 2 }, placed), (ref) => ({
    apply: filled(ref, 'k', '4'),
  })),
  flicker: fc.oneof(
    fc
      .tuple(lag, placed, value)
      .map(([lagWatch, ref, text]): Step[] => [
        ...together({ lagWatch }, { delete: ref }),
        { wait: '2s' },
        { afterRequests: 0, apply: filled(ref, 'k', text) },
        { wait: lagWatch },
      ]),
    fc
      .tuple(placed, fc.integer({ min: 4, max: 12 }))
      .map(([ref, afterRequests]): Step[] => [
        { delete: ref },
        { afterRequests, apply: filled(ref, 'k', '0') },
      ]),
  ),
  // The new process's cache has the placement, and not yet its latest revision.
  restartOnOldRevisions: value.map((text): Step[] => [
    { wait: '50s' },
    { afterRequests: 0, apply: filled(named(CONFIG_MAP, 'a'), 'k', text) },
    { wait: '1s' },
    ...together({ afterRequests: 0, staleReads: '45s' }, { crash: 'now' }),
    { wait: '2s' },
  ]),
  interruptSnapshot: fc
    .tuple(
      fc.oneof(
        pick(1, 2).map((afterWrites): Step => ({ crash: { afterWrites } })),
        failing(
          hub,
          { verb: 'create', kind: 'PlacementSnapshot' },
          { verb: 'create', kind: 'Secret', applied: true },
        ),
      ),
      value,
    )
    .map(([fault, text]) => [
      ...together(fault, { apply: filled(named(SECRET, 's'), 'k', text) }),
      { wait: '1s' },
    ]),
  hinderRemoval: fc
    .tuple(
      failing(holder, { verb: 'list' }, { verb: 'list' }, {}, { verb: 'delete' }),
      pick<Step[]>(
        [{ delete: withdrawn }],
        [{ delete: withdrawn }],
        [{ patch: { ...withdrawn, spec: { whenDeleted: 'Orphan' } } }, { delete: withdrawn }],
        [{ patch: { ...withdrawn, spec: { clusterSelector: { matchLabels: { env: 'dev' } } } } }],
      ),
    )
    .map(([fault, steps]) => [...together(fault, ...steps), { wait: '1s' }, { apply: placeEverything }]),
  // A new process's cache has yet to show the copies, which can no longer be shaped, when their placement goes.
  removeUnseenCopies: holder.map((cluster): Step[] => [
    { delete: withdrawn },
    { wait: '50s' },
    { apply: { ...withdrawn, spec: { resourceSelectors: [CONFIG_MAP] } } },
    { wait: '1s' },
    { patch: { ...withdrawn, spec: { ...overriding('/missing/key'), resourceSelectors: [CONFIG_MAP] } } },
    { wait: '1s' },
    ...together({ cluster, staleReads: '45s' }, { crash: 'now' }),
    { wait: '2s' },
    { delete: withdrawn },
    { wait: '1s' },
    { apply: placeEverything },
  ]),
  hinderReport: fc
    .tuple(
      failing(
        hub,
        { verb: 'update' },
        { verb: 'update', applied: true },
        { kind: 'Event' },
        { kind: 'Event', applied: true },
      ),
      pick('/missing/key', `/missing/${WIDE_TEXT}`),
    )
    .map(([fault, path]) => [
      ...together(fault, { apply: { ...placeEverything, spec: overriding(path) } }),
      { wait: '1s' },
    ]),
}

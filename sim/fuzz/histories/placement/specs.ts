import fc, { type Arbitrary } from 'fast-check'
import type { KubeObject } from '../../../../core/objects/object.js'
import { placementCrds } from '../../../../core/placement/api/crds.js'
import type { Step } from '../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../generator.js'
import type { Cast } from './actions.js'
import { clusterSelector, often, pick, rarely, sometimes } from './choices.js'
import { bare, DEFINITION, named, WIDE_TEXT, withMetadata } from './objects.js'
import type { Specimen } from './specimens.js'

const targetOf = ({ apiVersion, kind, metadata: { name } }: KubeObject): Arbitrary<object> =>
  pick<object>({ kind }, { kind, name }, { apiVersion, kind, name })

function overrideOf({ ref, field: [path, value], operations = [] }: Specimen): Arbitrary<object> {
  const unfit = pick<object>(
    { op: 'replace', path: `/missing/${WIDE_TEXT}`, value },
    { op: 'add', path: '/metadata/name', value: 'other' },
    { op: 'add', path: '/metadata/labels', value: { count: 1 } },
    { op: 'remove', path: '/metadata' },
  )
  const patch = rarely<object>(unfit, pick<object>({ op: 'add', path, value }, ...operations)).map(
    (operation) => [operation],
  )
  return fc.record({
    target: targetOf(ref),
    clusterSelector: fc.option(clusterSelector, { nil: undefined, freq: 3 }),
    patch,
  })
}

export const overridesOf = (specimens: readonly Specimen[]): Arbitrary<object[]> => {
  const override = fc.oneof(...specimens.map(overrideOf))
  return fc.oneof(fc.tuple(override), fc.tuple(override, override))
}

const UNIGNORABLE = [
  'data',
  '/data/~2',
  '/metadata',
  '/metadata/name',
  '/metadata/labels',
  '/metadata/annotations/fleetwright.dev~1placed-by',
]

export const ignoredOf = (specimens: readonly Specimen[]): Arbitrary<object[]> =>
  fc.oneof(
    ...specimens.map(({ ref, field: [path], pointers = [] }) =>
      fc.tuple(
        fc.record({
          target: targetOf(ref),
          paths: fc.tuple(rarely(pick(...UNIGNORABLE), pick(path, ...pointers))),
        }),
      ),
    ),
  )

/** Changes the spec of one of the placements. */
export const respecify = (cast: Cast, spec: Arbitrary<object>): Arbitrary<Step> =>
  fc
    .tuple(cast.placements, spec)
    .map(([placement, fields]) => ({ patch: { ...bare(placement), spec: fields } }))

/** The whole of the selector is replaced, although a patch merges maps. */
const reselection = fc
  .oneof(
    { arbitrary: clusterSelector, weight: 8 },
    pick<object>({}, { matchLabels: { env: 'dev' } }, { matchExpressions: [{ key: 'env', operator: 'In' }] }),
  )
  .map((selector) => ({ clusterSelector: { matchLabels: null, matchExpressions: null, ...selector } }))

/** A deployment tool puts its own finalizer beside ours, or with none, takes it off. */
export const heldByAnother = (placement: KubeObject, finalizers = ['example.com/pipeline']): Step => ({
  manager: 'pipeline',
  apply: withMetadata(bare(placement), { finalizers }),
})

/** What users do to the placements. */
export const onPlacements = (cast: Cast): HistoryGenerator['actions'] => ({
  place: fc.record({ apply: cast.placements }),
  withdraw: fc.record({ delete: cast.placements.map(bare) }),
  hold: fc
    .tuple(cast.placements, often(pick<string[]>([])))
    .map(([placement, none]) => heldByAnother(placement, none)),
  reselect: respecify(cast, reselection),
  override: respecify(cast, fc.record({ overrides: fc.option(overridesOf(cast.specimens), { freq: 4 }) })),
  ignore: respecify(cast, fc.record({ ignoreFields: fc.option(ignoredOf(cast.specimens), { freq: 4 }) })),
  pin: respecify(
    cast,
    fc.record({ revision: pick(0, 0, 0, 1, 1, 2, null), revisionHistoryLimit: sometimes(pick(0, 1)) }),
  ),
  policy: respecify(
    cast,
    pick<object>(
      { whenExists: 'Adopt' },
      { whenExists: 'Adopt' },
      { whenExists: 'Refuse' },
      { whenDeleted: 'Orphan' },
    ),
  ),
})

/** As on a hub whose RBAC does not let the controller read CRDs. */
const FORBIDDEN_DEFINITIONS: Step = {
  failRequests: { verb: 'get', kind: DEFINITION.kind, status: 403, times: 8 },
}

/** Removes Fleetwright's CRDs, and sometimes installs them again, with a placement. */
export const uninstall = (cast: Cast): Arbitrary<Step[]> =>
  fc
    .tuple(sometimes(cast.placements), pick('20ms', '5s'), sometimes(fc.constant(FORBIDDEN_DEFINITIONS)))
    .map(([placement, wait, fault]) => [
      ...(fault ? [fault] : []),
      { delete: placementCrds.map(({ metadata }) => named(DEFINITION, metadata.name)) },
      { wait },
      ...(placement ? [{ wait: '40s' }, { apply: placementCrds }, { apply: placement }] : []),
    ])

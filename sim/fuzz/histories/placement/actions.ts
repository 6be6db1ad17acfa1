import fc, { type Arbitrary } from 'fast-check'
import type { KubeObject } from '../../../../core/objects/object.js'
import { placementCrds } from '../../../../core/placement/api/crds.js'
import type { Step } from '../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../generator.js'
import { clusterSelector, holder, member, memberLabels, pick, rarely, sometimes } from './choices.js'
import { DEFINITION, foreign, named, together, WIDE_TEXT, withMetadata } from './objects.js'
import type { Specimen } from './specimens.js'

type Actions = HistoryGenerator['actions']

/** What the histories of one generator are about. Few objects and placements make them meet often. */
export interface Cast {
  readonly specimens: readonly Specimen[]
  /** Whole placements, as they are first applied. */
  readonly placements: Arbitrary<KubeObject>
}

const withAny = <A>({ specimens }: Cast, make: (specimen: Specimen) => Arbitrary<A>): Arbitrary<A> =>
  fc.oneof(...specimens.map(make))

const refsOf = ({ specimens }: Cast): Arbitrary<KubeObject> => pick(...specimens.map(({ ref }) => ref))

const refOf = (object: KubeObject): KubeObject =>
  named(object, object.metadata.name, object.metadata.namespace)

const edited = ({ ref, edits }: Specimen): Arbitrary<KubeObject> =>
  edits.map((edit) => withMetadata({ ...ref, ...edit }, ref.metadata))

const KEPT = { annotations: { 'fleetwright.dev/keep': 'true' } }
const FINALIZED = { finalizers: ['example.com/operator'] }

export const membership: Actions = {
  relabel: fc.record({ cluster: member, relabel: memberLabels }),
  join: fc.record({ join: fc.record({ name: member, labels: memberLabels }) }),
  leave: fc.record({ leave: member }),
}

/** Deletes an object and makes it again, faster than any controller. No finalizer may hold it meanwhile. */
export const recreation = (cast: Cast): Arbitrary<Step[]> =>
  withAny(cast, ({ versions }) => versions).map((object) =>
    together(
      { delete: refOf(object) },
      { patch: withMetadata(refOf(object), { finalizers: null }) },
      { apply: object },
    ),
  )

/** What users do to the objects on the hub. */
export const onHub = (cast: Cast): Actions => ({
  edit: fc.record({ apply: withAny(cast, ({ versions }) => versions) }),
  amend: fc.record({ patch: withAny(cast, edited) }),
  remove: fc.record({ delete: refsOf(cast) }),
  recreate: recreation(cast),
  keepAndRemove: fc
    .tuple(pick('hub', 'eu'), refsOf(cast))
    .map(([cluster, ref]) => [{ cluster, patch: withMetadata(ref, KEPT) }, { delete: ref }]),
  annotate: fc
    .tuple(refsOf(cast), pick<object>(KEPT, KEPT, FINALIZED, { finalizers: null }))
    .map(([ref, metadata]) => ({ patch: withMetadata(ref, metadata) })),
})

const WEBHOOK_PATCHES = [
  { metadata: { labels: { app: 'hooked', injected: 'yes' } } },
  { metadata: FINALIZED },
  { metadata: { labels: { 'not a key': 'refused' } } },
]

/** What people, operators and webhooks do on the members. */
export function onMembers(cast: Cast): Actions {
  const patching = (...patches: object[]): Arbitrary<Step> =>
    fc
      .tuple(holder, refsOf(cast), pick(...patches))
      .map(([cluster, ref, metadata]) => ({ cluster, patch: withMetadata(ref, metadata) }))
  const drift = fc.record({ cluster: holder, patch: withAny(cast, edited) })
  return {
    drift,
    fight: drift.map((step) =>
      Array.from({ length: 7 }, () => [{ ...step, afterRequests: 0 }, { wait: '1s' }]).flat(),
    ),
    removeCopy: fc.record({ cluster: holder, delete: refsOf(cast) }),
    replaceWithForeign: fc
      .tuple(
        member,
        withAny(cast, ({ versions }) => versions),
      )
      .map(([cluster, object]) => foreign(cluster, object)),
    mark: patching(KEPT, { labels: { team: 'local' } }, { labels: { 'fleetwright.dev/placed-by': null } }),
    finalize: patching(FINALIZED, FINALIZED, { finalizers: null }),
    webhook: fc
      .tuple(member, refsOf(cast), pick<object>(...WEBHOOK_PATCHES))
      .map(([cluster, { kind }, patch]) => ({ cluster, mutate: { kind, patch } }) as Step),
  }
}

const targetOf = ({ apiVersion, kind, metadata: { name } }: KubeObject): Arbitrary<object> =>
  pick<object>({ kind }, { kind, name }, { apiVersion, kind, name })

function overrideOf({ ref, field: [path, value] }: Specimen): Arbitrary<object> {
  const unfit = pick(
    { op: 'replace', path: `/missing/${WIDE_TEXT}`, value },
    { op: 'add', path: '/metadata/name', value: 'other' },
  )
  const patch = rarely<object>(unfit, pick({ op: 'add', path, value })).map((operation) => [operation])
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

export const ignoredOf = (specimens: readonly Specimen[]): Arbitrary<object[]> =>
  fc.oneof(
    ...specimens.map(({ ref, field: [path] }) => targetOf(ref).map((target) => [{ target, paths: [path] }])),
  )

/** Changes the spec of one of the placements. */
export const respecify = (cast: Cast, spec: Arbitrary<object>): Arbitrary<Step> =>
  fc
    .tuple(cast.placements, spec)
    .map(([placement, fields]) => ({ patch: { ...refOf(placement), spec: fields } }))

/** The whole of the selector is replaced, although a patch merges maps. */
const reselection = fc
  .oneof(
    { arbitrary: clusterSelector, weight: 8 },
    pick<object>({}, { matchLabels: { env: 'dev' } }, { matchExpressions: [{ key: 'env', operator: 'In' }] }),
  )
  .map((selector) => ({ clusterSelector: { matchLabels: null, matchExpressions: null, ...selector } }))

/** What users do to the placements. */
export const onPlacements = (cast: Cast): Actions => ({
  place: fc.record({ apply: cast.placements }),
  withdraw: fc.record({ delete: cast.placements.map(refOf) }),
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

/** Removes Fleetwright's CRDs, and sometimes installs them again, with a placement. */
export const uninstall = (cast: Cast): Arbitrary<Step[]> =>
  fc
    .tuple(sometimes(cast.placements), pick('20ms', '5s'))
    .map(([placement, wait]) => [
      { delete: placementCrds.map(({ metadata }) => named(DEFINITION, metadata.name)) },
      { wait },
      ...(placement ? [{ wait: '40s' }, { apply: placementCrds }, { apply: placement }] : []),
    ])

export const everyday = (cast: Cast): Actions => ({
  ...onHub(cast),
  ...onMembers(cast),
  ...onPlacements(cast),
  ...membership,
})

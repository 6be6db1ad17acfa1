import fc, { type Arbitrary } from 'fast-check'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { Step } from '../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../generator.js'
import { holder, member, memberLabels, pick, rarely, sometimes } from './choices.js'
import { bare, foreign, together, WIDE_TEXT, withMetadata } from './objects.js'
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

const refsOf = ({ specimens }: Cast): Arbitrary<KubeObject> => pick(...specimens.map(({ ref }) => bare(ref)))

const edited = ({ ref, edits }: Specimen): Arbitrary<KubeObject> =>
  edits.map((edit) => withMetadata({ ...ref, ...edit }, bare(ref).metadata))

export const KEPT: object = { annotations: { 'fleetwright.dev/keep': 'true' } }
export const UNLABELLED: object = { labels: { 'fleetwright.dev/placed-by': null } }
const FINALIZED = { finalizers: ['example.com/operator'] }

export const membership: Actions = {
  relabel: fc.record({ cluster: member, relabel: memberLabels }),
  join: fc.record({ join: fc.record({ name: member, labels: memberLabels }) }),
  leave: fc.record({ leave: member }),
}

/** Deletes an object and makes it again, faster than any controller. No finalizer may hold it meanwhile. */
export const remake = (object: KubeObject): Step[] =>
  together(
    { delete: bare(object) },
    { patch: withMetadata(bare(object), { finalizers: null }) },
    { apply: object },
  )

export const recreation = (cast: Cast): Arbitrary<Step[]> =>
  withAny(cast, ({ versions }) => versions).map(remake)

/** What users do to the objects on the hub. */
export const onHub = (cast: Cast): Actions => ({
  edit: fc.record({ apply: withAny(cast, ({ versions }) => versions) }),
  amend: fc.record({ patch: withAny(cast, edited) }),
  remove: fc.record({ delete: refsOf(cast) }),
  recreate: recreation(cast),
  keepAndRemove: fc
    .tuple(pick('hub', 'eu'), refsOf(cast))
    .map(([cluster, ref]) => [{ cluster, patch: withMetadata(ref, KEPT) }, { delete: ref }]),
  keepUnseen: fc
    .tuple(holder, refsOf(cast))
    .map(([name, ref]) => [
      { partition: name },
      { patch: withMetadata(ref, KEPT) },
      { wait: '1s' },
      { delete: ref },
      { wait: '1s' },
      { heal: name },
    ]),
  annotate: fc
    .tuple(refsOf(cast), pick<object>(KEPT, KEPT, FINALIZED, { finalizers: null }))
    .map(([ref, metadata]) => ({ patch: withMetadata(ref, metadata) })),
})

const WEBHOOK_PATCHES = [
  { labels: { app: 'hooked', injected: 'yes' } },
  FINALIZED,
  { labels: { 'not a key': 'refused' } },
  { labels: { long: WIDE_TEXT } },
  { annotations: { 'fleetwright.dev/placed-digest': 'spoilt' } },
].map((metadata) => ({ metadata }))

/** As a restore from a backup does, it leaves no record of who manages which field. */
export const UNMANAGED: object = { managedFields: [{}] }

export const drift = (cast: Cast): Arbitrary<Step> =>
  fc.record({ cluster: holder, patch: withAny(cast, edited) })

const repeated = (step: Step, times: number): Step[] =>
  Array.from({ length: times }, () => [{ ...step, afterRequests: 0 }, { wait: '1s' }]).flat()

/** Somebody keeps changing or deleting a copy, in some histories across a restart. */
export const fight = (cast: Cast): Arbitrary<Step[]> =>
  fc
    .tuple(
      rarely<Step>(fc.record({ cluster: holder, delete: refsOf(cast) }), drift(cast)),
      sometimes(pick<Step>({ crash: 'now' }, { wait: '61s' })),
    )
    .map(([step, pause]) => [...repeated(step, 7), ...(pause ? [pause, ...repeated(step, 3)] : [])])

/** An operator's finalizer holds a copy whose object goes. */
export const heldRemoval = (cast: Cast): Arbitrary<Step[]> =>
  fc
    .tuple(holder, refsOf(cast))
    .map(([cluster, ref]) => [{ cluster, patch: withMetadata(ref, FINALIZED) }, { delete: ref }])

/** What people, operators and webhooks do on the members. */
export function onMembers(cast: Cast): Actions {
  const patching = (...patches: object[]): Arbitrary<Step> =>
    fc
      .tuple(holder, refsOf(cast), pick(...patches))
      .map(([cluster, ref, metadata]) => ({ cluster, patch: withMetadata(ref, metadata) }))
  return {
    drift: drift(cast),
    fight: fight(cast),
    restore: fc
      .tuple(holder, withAny(cast, edited), fc.boolean())
      .map(([cluster, patch, isEdited]) => [
        { cluster, patch: withMetadata(bare(patch), UNMANAGED) },
        ...(isEdited ? [{ cluster, patch }] : []),
      ]),
    applyOver: fc.record({
      cluster: holder,
      manager: fc.constant('local-team'),
      apply: withAny(cast, ({ versions }) => versions),
    }),
    removeCopy: fc.record({ cluster: holder, delete: refsOf(cast) }),
    replaceWithForeign: fc
      .tuple(
        member,
        withAny(cast, ({ versions }) => versions),
      )
      .map(([cluster, object]) => foreign(cluster, object)),
    mark: patching(KEPT, { labels: { team: 'local' } }, UNLABELLED, {
      annotations: { 'fleetwright.dev/source-uid': null },
    }),
    finalize: patching(FINALIZED, FINALIZED, { finalizers: null }),
    webhook: fc
      .tuple(member, refsOf(cast), pick<object>(...WEBHOOK_PATCHES))
      .map(([cluster, { kind }, patch]) => ({ cluster, mutate: { kind, patch } }) as Step),
  }
}

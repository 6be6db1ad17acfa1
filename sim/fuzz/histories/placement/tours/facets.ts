import fc, { type Arbitrary } from 'fast-check'
import { identityOf, type KubeObject } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { remake, UNMANAGED } from '../actions.js'
import { often, pick } from '../choices.js'
import { bare, kindOf, placement, withMetadata } from '../objects.js'
import type { Specimen } from '../specimens.js'
import { inRounds, MEMBER, several, tourOf } from './tour.js'

/** An object that varies in one respect, so that what the hub, the member and the spec say of it meet. */
export interface Facet extends Pick<Specimen, 'ref' | 'versions' | 'edits' | 'operations' | 'pointers'> {
  /** Merge patches that take the place of new versions, for what no apply can say. */
  readonly amendments?: Arbitrary<object>
  /** Whether it is only ever made again, and never edited. */
  readonly isRemade?: true
  /** Whether all its pointers are always ignored, and not some of them by chance. */
  readonly ignoresAll?: true
  /** Whether its pointers are ignored only once the copy is there, so that what they lead to is ours at first. */
  readonly ignoresLate?: true
}

const OBJECTS = 6
const ROUNDS = 7

function moveOf({ ref, versions, edits, amendments, isRemade }: Facet): Arbitrary<Step[]> {
  if (isRemade) return versions.map(remake)
  const patching = (fields: object): KubeObject => withMetadata({ ...ref, ...fields }, ref.metadata)
  const onHub: Arbitrary<Step> =
    amendments?.map((fields) => ({ patch: patching(fields) })) ?? fc.record({ apply: versions })
  const edit = edits.map((fields): Step => ({ cluster: MEMBER, patch: patching(fields) }))
  const restore = fc.constant<Step>({ cluster: MEMBER, patch: withMetadata(bare(ref), UNMANAGED) })
  return fc.oneof(
    { arbitrary: fc.tuple(onHub), weight: amendments ? 24 : 6 },
    { arbitrary: fc.tuple(edit), weight: 8 },
    { arbitrary: fc.tuple(edit, onHub), weight: 2 },
    { arbitrary: fc.tuple(restore), weight: 2 },
    { arbitrary: fc.tuple(restore, edit), weight: 2 },
    versions.map((apply) => [{ cluster: MEMBER, manager: 'local-team', apply }]),
    versions.map(remake),
  )
}

/** All that happens to one object. */
function partOf(facet: Facet): Arbitrary<Part> {
  const { ref, versions, edits, pointers = [], operations = [] } = facet
  const target = { kind: ref.kind, name: ref.metadata.name }
  const someOf = <A>(choices: readonly A[], chance: typeof often): Arbitrary<A[] | undefined> =>
    choices.length > 0
      ? chance(
          fc.oneof(fc.subarray([...choices], { minLength: 1 }), {
            arbitrary: fc.tuple(pick(...choices)),
            weight: 3,
          }),
        )
      : fc.constant(undefined)
  return fc.record({
    first: versions,
    ignoresLate: fc.constant(!!facet.ignoresLate),
    foreign: fc.tuple(versions, edits).map(([apply, fields]): Step[] => [
      { cluster: MEMBER, manager: 'local-team', apply },
      { cluster: MEMBER, patch: withMetadata({ ...ref, ...fields }, ref.metadata) },
    ]),
    ignoreFields: (facet.ignoresAll ? fc.constant(pointers) : someOf(pointers, often)).map((paths) =>
      paths ? [{ target, paths }] : [],
    ),
    overrides: someOf(operations, often).map((patch) => (patch ? [{ target, patch }] : [])),
    moves: several(ROUNDS, moveOf(facet)),
  })
}

interface Part {
  readonly first: KubeObject
  readonly ignoresLate: boolean
  readonly foreign: readonly Step[]
  readonly ignoreFields: readonly object[]
  readonly overrides: readonly object[]
  readonly moves: readonly (readonly Step[])[]
}

/** With it, an edited copy has a manager that took nothing, beside the one that did. */
const bystander = (object: KubeObject): Step => ({
  cluster: MEMBER,
  manager: 'inventory',
  patch: withMetadata(bare(object), { annotations: { 'example.com/seen': 'yes' } }),
})

function stepsOf(parts: readonly Part[], adopts: boolean): Step[] {
  const objects = parts.map(({ first }) => first)
  const placing = (ignoring: readonly Part[]): KubeObject => ({
    ...placement('p'),
    spec: {
      resourceSelectors: objects.map((object) => ({ ...kindOf(object), name: object.metadata.name })),
      ignoreFields: ignoring.flatMap(({ ignoreFields }) => ignoreFields),
      overrides: parts.flatMap(({ overrides }) => overrides),
      whenExists: adopts ? 'Adopt' : undefined,
    },
  })
  const early = parts.filter(({ ignoresLate }) => !ignoresLate)
  return inRounds([
    [...(adopts ? parts.flatMap(({ foreign }) => foreign) : []), { apply: [...objects, placing(early)] }],
    ...(early.length < parts.length ? [[{ apply: placing(parts) }]] : []),
    objects.filter((_, index) => index % 2 === 0).map(bystander),
    ...Array.from({ length: ROUNDS }, (_, round) => parts.flatMap(({ moves }) => moves[round] ?? [])),
  ])
}

/** Some of the facets, side by side under one placement. */
export function facetTour(
  name: string,
  facets: readonly Facet[],
  before: readonly Step[] = [],
): HistoryGenerator {
  const parts = fc.uniqueArray(fc.oneof(...facets.map(partOf)), {
    minLength: Math.min(OBJECTS, facets.length - 1),
    maxLength: OBJECTS,
    selector: ({ first }) => identityOf(first),
  })
  const steps = fc.tuple(parts, fc.boolean()).map(([drawn, adopts]) => [...before, ...stepsOf(drawn, adopts)])
  return tourOf(
    name,
    steps,
    several(OBJECTS, fc.oneof(...facets.map(moveOf))).map((moves) => moves.flat()),
  )
}

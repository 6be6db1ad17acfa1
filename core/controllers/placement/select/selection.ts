import * as E from 'fp-ts/lib/Either.js'
import type { Failure } from '../../../objects/errors/render.js'
import { deepFreeze } from '../../../objects/json/fields.js'
import { type Kind, type KubeObject, refOf } from '../../../objects/object.js'
import { isWide, narrowed, type PlacementSelector } from '../../../placement/api/selectors.js'
import { recordedKindsOf } from '../../../placement/api/recorded-kinds.js'
import {
  type Catch,
  gathered,
  idleSelectors,
  type Mismatch,
  mismatchOf,
  type Need,
  needsOf,
} from '../../../placement/what-to-select/selection.js'
import { get } from '../../../programs/client.js'
import { all, follow, memory, type Program } from '../../../programs/program.js'
import { selectEach, selectResources } from '../../../programs/snapshot-store/select.js'
import { isNeverSelected } from '../../../snapshots/never-selected.js'
import { DEPENDENCY_ANNOTATION } from '../../../snapshots/provenance.js'
import { sortByIdentity } from '../../../snapshots/split.js'
import { withAnnotation } from '../../../sync/marks.js'
import { readContents } from './contents.js'
import { readUnwrapped } from './wrappers.js'

interface SelectionOptions {
  /** Asks the server and follows nothing. */
  readonly live?: boolean
  /** Further kinds, beside those of the placement's own copies, that must not be overlooked. */
  readonly kinds?: readonly Kind[]
}

export interface WideSelection {
  readonly objects: readonly KubeObject[]
  /** What the selectors match themselves, wrappers included. */
  readonly matched: readonly KubeObject[]
  readonly mismatches: readonly Mismatch[]
}

const createMarked = (): WeakMap<KubeObject, KubeObject> => new WeakMap()

function* readNeed(need: Need, live: boolean): Program<Pick<WideSelection, 'objects' | 'mismatches'>> {
  if (!live) yield* follow(refOf(need))
  const found = yield* get(refOf(need), { live })
  const mismatches = mismatchOf(need, found)
  if (!found || isNeverSelected(found)) return { objects: [], mismatches }
  // The same object each time, so that it is hashed once.
  const known = yield* memory(createMarked)
  const marked = known.get(found) ?? deepFreeze(withAnnotation(found, DEPENDENCY_ANNOTATION, 'true'))
  known.set(found, marked)
  return { objects: [marked], mismatches }
}

export function* readWideSelection(
  placement: KubeObject,
  selectors: readonly PlacementSelector[],
  { live = false, kinds = [] }: SelectionOptions,
): Program<E.Either<Failure, WideSelection>> {
  const { namespace } = placement.metadata
  const each = yield* selectEach(selectors.map(narrowed), { namespace, live })
  if (E.isLeft(each)) return each
  const matchedWith = (option: 'unwrap' | 'withContents'): KubeObject[] =>
    each.right.flatMap((matched, index) => (selectors[index]?.[option] ? matched : []))
  const manifests = yield* readUnwrapped(matchedWith('unwrap'), namespace, live)
  if (E.isLeft(manifests)) return manifests
  const namespaces = [...new Set(matchedWith('withContents').map(({ metadata }) => metadata.name))]
  const { byNamespace, unanswered } = yield* readContents(
    namespaces,
    [...recordedKindsOf(placement), ...kinds],
    live,
  )
  const catches = selectors.map((selector, index): Catch => {
    const matched = each.right[index] ?? []
    const within = ({ metadata }: KubeObject): readonly KubeObject[] => byNamespace.get(metadata.name) ?? []
    const wrappedIn = (wrapper: KubeObject): Catch['unwrapped'] =>
      manifests.right.get(wrapper)?.map((object) => ({ wrapper, object })) ?? []
    return {
      selector,
      matched,
      contents: selector.withContents ? matched.flatMap(within) : [],
      unwrapped: selector.unwrap ? matched.flatMap(wrappedIn) : [],
    }
  })
  const found = gathered(catches, namespace)
  if (E.isLeft(found)) return found
  const needed = yield* all(needsOf(catches, found.right).map((need) => readNeed(need, live)))
  return E.right({
    objects: sortByIdentity([...found.right.objects.values(), ...needed.flatMap(({ objects }) => objects)]),
    matched: each.right.flat(),
    mismatches: [
      ...[found.right, ...needed].flatMap(({ mismatches }) => mismatches),
      ...idleSelectors(selectors),
      ...unanswered.map((group) => ({
        reason: 'KindsUnknown',
        message: `the hub cannot list the kinds of ${group}`,
      })),
    ],
  })
}

/** What a placement selects, uncleaned and in order, with what its selectors add. A failed read fails the program. */
export function* readSelection(
  placement: KubeObject,
  selectors: readonly PlacementSelector[],
  options: SelectionOptions = {},
): Program<E.Either<Failure, readonly KubeObject[]>> {
  const { live } = options
  if (!selectors.some(isWide))
    return yield* selectResources(selectors.map(narrowed), { namespace: placement.metadata.namespace, live })
  const read = yield* readWideSelection(placement, selectors, options)
  // A cache can replay a broken manifest that has been mended.
  if (E.isLeft(read) && !live) return yield* readSelection(placement, selectors, { ...options, live: true })
  return E.isLeft(read) ? read : E.right(read.right.objects)
}

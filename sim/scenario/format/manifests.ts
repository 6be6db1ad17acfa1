import * as E from 'fp-ts/lib/Either.js'
import {
  anything,
  type Codec,
  decode,
  type DecodeError,
  decodeError,
  listOf,
  nonEmptyText,
  type Problem,
  struct,
} from '../../../core/objects/codecs.js'
import { type Fields, isFields } from '../../../core/objects/json/fields.js'
import { type Kind, kindKey, type KubeObject } from '../../../core/objects/object.js'
import { withoutAllocations } from '../../../core/snapshots/cleaning/allocations.js'
import { byShape, namedObject } from './values.js'
import { parseDocuments, type SourceFile } from '../../../core/documents/documents.js'

/** `kind: List`, or the likes of `RoleList`. */
export interface ObjectList extends Kind {
  readonly items: readonly unknown[] | null
}

const isList = (value: unknown): value is Fields & ObjectList =>
  isFields(value) &&
  typeof value.kind === 'string' &&
  value.kind.endsWith('List') &&
  (Array.isArray(value.items) || value.items === null)

const objectList = struct({ kind: nonEmptyText, items: listOf(anything) }, {}, 'keep')

/** A path is checked when it is read, and a list when it is opened. */
export const manifestSource: Codec<string | KubeObject | ObjectList> = byShape(
  'an object or a path',
  [nonEmptyText, namedObject, objectList],
  (input) => {
    if (typeof input === 'string') return nonEmptyText
    return isList(input) ? anything : isFields(input) ? namedObject : undefined
  },
)

/** The objects in a value, with lists opened. What is no object is reported at its path. */
export function objectsIn(
  value: unknown,
  path: Problem['path'],
  report: (problem: Problem) => void,
): readonly KubeObject[] {
  if (isList(value)) {
    // A server leaves the kind out of the items of a typed list.
    const kind = value.kind.slice(0, -'List'.length)
    const typed = (item: unknown): unknown =>
      kind && isFields(item) ? { apiVersion: value.apiVersion, kind, ...item } : item
    return (value.items ?? []).flatMap((item, i) => objectsIn(typed(item), [...path, 'items', i], report))
  }
  const decoded = decode(namedObject, value)
  if (E.isRight(decoded)) return [decoded.right]
  for (const problem of decoded.left.problems) report({ ...problem, path: [...path, ...problem.path] })
  return []
}

/** The objects of a YAML or JSON file, in order. */
export function parseManifests(source: SourceFile): E.Either<DecodeError, readonly KubeObject[]> {
  const documents = parseDocuments(source, { duplicateKeys: 'last' })
  if (E.isLeft(documents)) return documents
  const problems: Problem[] = []
  const objects = documents.right.flatMap(({ value, locate }) =>
    objectsIn(value, [], (problem) => problems.push({ ...problem, position: locate(problem.path) })),
  )
  return problems.length > 0 ? E.left(decodeError(problems)) : E.right(objects)
}

/**
 * An export, known by its uid, holds addresses and selectors that another cluster refuses. Its ports
 * and labels are accepted, so they stay: the metadata, which tells who chose them, is not consulted.
 */
export function applicable(object: KubeObject): KubeObject {
  const { uid, name } = object.metadata
  if (!uid || !object.spec || !['v1/Service', 'batch/v1/Job'].includes(kindKey(object))) return object
  return { ...object, spec: withoutAllocations({ ...object, metadata: { name } }).spec }
}

import * as E from 'fp-ts/lib/Either.js'
import {
  type Codec,
  decode,
  type DecodeError,
  decodeError,
  nonEmptyText,
  type Position,
  type Problem,
  satisfying,
  struct,
  text,
} from '../objects/codecs.js'
import { type Fields, isFields } from '../objects/json/fields.js'
import type { Kind, KubeObject } from '../objects/object.js'
import { parseDocuments, type SourceFile } from './documents.js'

export const namespaceOrNull: Codec<unknown> = satisfying(
  'a string',
  { type: ['string', 'null'] },
  (x) => x === null || text.is(x),
)

/** An object or a part of one. All but its name is for the server to judge. */
export const namedObject = struct(
  {
    apiVersion: nonEmptyText,
    kind: nonEmptyText,
    metadata: struct({ name: nonEmptyText }, { namespace: namespaceOrNull }, 'keep'),
  },
  {},
  'keep',
) as Codec<KubeObject>

/** `kind: List`, or the likes of `RoleList`. */
export interface ObjectList extends Kind {
  readonly items: readonly unknown[] | null
}

export const isList = (value: unknown): value is Fields & ObjectList =>
  isFields(value) &&
  typeof value.kind === 'string' &&
  value.kind.endsWith('List') &&
  (Array.isArray(value.items) || value.items === null)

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

/** An object, and where its document starts. */
export interface Manifest {
  readonly object: KubeObject
  readonly position: Position
}

export function locateManifests(source: SourceFile): E.Either<DecodeError, readonly Manifest[]> {
  const documents = parseDocuments(source, { duplicateKeys: 'last' })
  if (E.isLeft(documents)) return documents
  const problems: Problem[] = []
  const manifests = documents.right.flatMap(({ value, locate }) =>
    objectsIn(value, [], (problem) => problems.push({ ...problem, position: locate(problem.path) })).map(
      (object) => ({ object, position: locate([]) }),
    ),
  )
  return problems.length > 0 ? E.left(decodeError(problems)) : E.right(manifests)
}

/** The objects of a YAML or JSON file, in order. */
export function parseManifests(source: SourceFile): E.Either<DecodeError, readonly KubeObject[]> {
  const manifests = locateManifests(source)
  return E.isLeft(manifests) ? manifests : E.right(manifests.right.map(({ object }) => object))
}

import * as E from 'fp-ts/lib/Either.js'
import { parseDocuments, type SourceFile } from '../../../core/documents/documents.js'
import {
  anything,
  type Codec,
  codec,
  decode,
  flag,
  listOf,
  mapOf,
  type Position,
  type Problem,
  satisfying,
  struct,
  text,
} from '../../../core/objects/codecs.js'
import { isList } from '../../../core/documents/manifests.js'
import { DEFINITION } from '../../../core/objects/definition.js'
import { isFields, valueAt } from '../../../core/objects/json/fields.js'
import type { Kind } from '../../../core/objects/object.js'
import { groupName, kindName, resourceName } from '../../../core/resources/define.js'
import type { TypeSchema } from './type-text.js'

/** One served version of a CRD. */
export interface CustomKind extends Kind {
  readonly schema: TypeSchema
  readonly position: Position
}

export interface Findings {
  readonly kinds: CustomKind[]
  readonly problems: Problem[]
}

/** A server takes a field that is null for one that is absent. */
const lenient = <A>(base: Codec<A>): Codec<A> =>
  codec(base.name, {}, (input, context) => {
    const present = isFields(input) ? Object.entries(input).filter(([, value]) => value !== null) : undefined
    return base.validate(present ? Object.fromEntries(present) : input, context)
  })

const TYPES = ['', 'array', 'boolean', 'integer', 'number', 'object', 'string']
const nested: Codec<TypeSchema> = codec('a schema', {}, (input, context) =>
  schema.validate(input ?? {}, context),
)
const schema: Codec<TypeSchema> = lenient(
  struct(
    {},
    {
      type: satisfying<string>(`one of ${TYPES.slice(1).join(', ')}`, {}, (type) =>
        TYPES.includes(type as string),
      ),
      description: text,
      nullable: flag,
      enum: listOf(anything),
      required: listOf(text),
      properties: mapOf(nested),
      items: nested,
      additionalProperties: codec<TypeSchema | boolean>('a schema', {}, (input, context) =>
        (typeof input === 'boolean' ? flag : schema).validate(input, context),
      ),
      'x-kubernetes-int-or-string': flag,
      'x-kubernetes-preserve-unknown-fields': flag,
      'x-kubernetes-embedded-resource': flag,
    },
    'keep',
  ),
)

const version = lenient(
  struct(
    { name: resourceName, served: flag, schema: struct({ openAPIV3Schema: schema }, {}, 'keep') },
    {},
    'keep',
  ),
)
const spec = struct(
  { group: groupName, names: struct({ kind: kindName }, {}, 'keep'), versions: listOf(version) },
  {},
  'keep',
)
const currentVersion = satisfying(DEFINITION.apiVersion, {}, (value) => value === DEFINITION.apiVersion)
const definition = struct({ spec }, { apiVersion: currentVersion }, 'keep')

/** The CRDs in a document, with their paths. The items of a `CustomResourceDefinitionList` need not name their kind. */
function definitionsIn(
  value: unknown,
  path: Problem['path'],
  implied?: string,
): readonly (readonly [unknown, Problem['path']])[] {
  if ((valueAt(value, 'kind') ?? implied) === DEFINITION.kind) return [[value, path]]
  if (!isList(value)) return []
  const kind = value.kind.slice(0, -'List'.length)
  return (value.items ?? []).flatMap((item, index) => definitionsIn(item, [...path, 'items', index], kind))
}

/** Adds the kinds that a file's CRDs serve, or what is wrong with them. Other documents are passed over. */
export function collectKinds(source: SourceFile, { kinds, problems }: Findings): void {
  const documents = parseDocuments(source, { duplicateKeys: 'last' })
  if (E.isLeft(documents)) return void problems.push(...documents.left.problems)
  for (const { value, locate } of documents.right) {
    for (const [found, at] of definitionsIn(value, [])) {
      const decoded = decode(definition, found)
      if (E.isLeft(decoded)) {
        for (const { path, message } of decoded.left.problems)
          problems.push({ position: locate([...at, ...path]), path: [...at, ...path], message })
        continue
      }
      const { group, names, versions } = decoded.right.spec
      for (const [index, { name, served, schema }] of versions.entries()) {
        if (!served) continue
        kinds.push({
          apiVersion: `${group}/${name}`,
          kind: names.kind,
          schema: schema.openAPIV3Schema,
          // Finding a position parses the document again.
          get position() {
            return locate([...at, 'spec', 'versions', index])
          },
        })
      }
    }
  }
}

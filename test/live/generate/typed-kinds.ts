import { docLines, kindText, typeText } from '../../../adapters/cli/types/type-text.js'
import { groupBy } from '../../../core/objects/group-by.js'
import type { KindRow } from '../../../sim/apiserver/schema/table.js'
import { customTypes } from './definitions.js'
import type { OpenApiSchema } from './documents.js'
import type { GoField, GoStructs } from './go-structs.js'

const OBJECT_META = 'io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta'
const SCALARS: Readonly<Record<string, string>> = {
  quantity: 'Quantity',
  intOrString: 'number | string',
  time: 'string',
  microTime: 'string',
}

/** Lists that OpenAPI calls required, and that a server stores and gives back as null all the same. */
const REQUIRED_BUT_NULL = new Set([
  'EndpointSlice.endpoints',
  'CSINodeSpec.drivers',
  'SubjectRulesReviewStatus.resourceRules',
  'SubjectRulesReviewStatus.nonResourceRules',
])

const refOf = (schema: OpenApiSchema) => (schema.$ref ?? schema.allOf?.[0]?.$ref)?.split('/').pop()
const shortName = (name: string) => name.slice(name.lastIndexOf('.') + 1)
const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1)

/** The structs that the kinds reach. */
function reachedFrom(kinds: readonly KindRow[], schemas: ReadonlyMap<string, OpenApiSchema>): Set<string> {
  const reached = new Set<string>()
  const visit = (schema: OpenApiSchema | undefined): void => {
    if (!schema) return
    const ref = refOf(schema)
    if (ref && ref !== OBJECT_META && !customTypes.has(ref) && !reached.has(ref)) {
      reached.add(ref)
      visit(schemas.get(ref))
    }
    for (const below of [
      schema.items,
      schema.additionalProperties,
      ...Object.values(schema.properties ?? {}),
    ])
      visit(below)
  }
  for (const { definition } of kinds) visit({ $ref: definition })
  return reached
}

/** Of namesakes the first, which is the kind that the server prefers, keeps the name, and the others are like `EventsV1Event`. */
function typeNames(names: Iterable<string>): Map<string, string> {
  const qualified = (name: string) => name.split('.').slice(-3).map(capital).join('')
  const namesakes = [...groupBy([...names], shortName).values()]
  return new Map(
    namesakes.flatMap((all) => all.map((name, i) => [name, i ? qualified(name) : shortName(name)])),
  )
}

/** Go writes null for a time that is not set, and for an empty list or pointer that it may not omit. */
function mayBeNull(
  owner: string,
  schema: OpenApiSchema,
  { name, pointer, omit, typeName }: GoField,
): boolean {
  if (schema.required?.includes(name))
    return REQUIRED_BUT_NULL.has(`${shortName(owner)}.${name}`) || name === 'eventTime'
  if (/^v1\.(Micro)?Time$/.test(typeName)) return omit !== 'zero'
  const field = schema.properties![name]!
  return omit === 'never' && (pointer || !!field.items || !!field.additionalProperties)
}

/** The module behind `fleetwright/kinds`. */
export function typedKindsModule(
  kinds: readonly KindRow[],
  schemas: ReadonlyMap<string, OpenApiSchema>,
  goStructs: GoStructs,
): string {
  const names = typeNames(new Set([...kinds.map((row) => row.definition), ...reachedFrom(kinds, schemas)]))
  const namer = (schema: object) => {
    const ref = refOf(schema as OpenApiSchema)
    if (ref === undefined) return undefined
    if (ref === OBJECT_META) return 'Partial<ObjectMeta>'
    const custom = customTypes.get(ref)
    return custom ? (typeof custom === 'string' ? SCALARS[custom] : 'unknown') : names.get(ref)
  }
  const declarations = [...names].map(([definition, name]) => {
    const published = schemas.get(definition)!
    const fields = goStructs(definition)!.map((field) => [
      field.name,
      { ...published.properties![field.name], nullable: mayBeNull(definition, published, field) },
    ])
    const schema = { ...published, properties: Object.fromEntries(fields) }
    const kind = kinds.find((row) => row.definition === definition)
    if (kind) return kindText({ ...kind, name }, schema, namer)
    return [...docLines(schema.description), `export type ${name} = ${typeText(schema, namer)}`].join('\n')
  })
  const imports = [
    "// The descriptions are Kubernetes' own: Copyright The Kubernetes Authors, under the Apache License 2.0.",
    "import type { ObjectMeta } from '../objects/object.js'",
    "import type { Quantity, TypedKind, TypedObject } from '../objects/typed/typed-kind.js'",
  ]
  return `${[imports.join('\n'), ...declarations].join('\n\n')}\n`
}

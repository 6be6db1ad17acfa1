import { stringifyJson } from '../../../core/objects/json/json-text.js'
import { escapeLine } from '../../../core/objects/text/terminal.js'

/** As much of an OpenAPI schema as bears on a type. */
export interface TypeSchema {
  readonly type?: string
  readonly description?: string
  readonly nullable?: boolean
  readonly enum?: readonly unknown[]
  readonly required?: readonly string[]
  readonly properties?: Readonly<Record<string, TypeSchema>>
  readonly additionalProperties?: TypeSchema | boolean
  readonly items?: TypeSchema
  readonly 'x-kubernetes-int-or-string'?: boolean
  readonly 'x-kubernetes-preserve-unknown-fields'?: boolean
  readonly 'x-kubernetes-embedded-resource'?: boolean
}

/** The type of a schema that has a name of its own, or undefined. */
type Namer = (schema: TypeSchema) => string | undefined

/** A TypeScript literal for a string, a number or a boolean. */
const literal = (value: unknown): string =>
  typeof value === 'string'
    ? `'${escapeLine(stringifyJson(value).slice(1, -1)).replace(/\\(.)|'/g, (all, char) => (char === '"' ? char : char ? all : "\\'"))}'`
    : String(value)

/**
 * TSDoc that stays a comment, and in which no word is a tag for the compiler.
 * @internal Exported for the generator of the built-in kinds.
 */
export function docLines(text: string | undefined): readonly string[] {
  const safe = (text ?? '')
    .trim()
    .replaceAll('*/', '*\\/')
    .replace(/(?<=^|[\s*/])@|@(?=internal)/g, '&#64;')
  if (safe === '') return []
  const lines = safe.split(/\r\n?|\n/).map((line) => escapeLine(line.replaceAll('\t', '  ')).trimEnd())
  return lines.length === 1
    ? [`/** ${lines[0]} */`]
    : ['/**', ...lines.map((line) => ` * ${line}`.trimEnd()), ' */']
}

const block = (lines: readonly string[]): string =>
  lines.length === 0
    ? '{ readonly [field: string]: never }'
    : `{\n${lines.join('\n').replace(/^/gm, '  ')}\n}`

const EMBEDDED: Readonly<Record<string, TypeSchema>> = {
  apiVersion: { type: 'string' },
  kind: { type: 'string' },
}

/** The lines of an object type's fields. */
function fieldLines(schema: TypeSchema, namer: Namer): readonly string[] {
  const embedded = schema['x-kubernetes-embedded-resource']
  const properties = embedded
    ? {
        ...EMBEDDED,
        ...schema.properties,
        metadata: { 'x-kubernetes-preserve-unknown-fields': true, type: 'object' },
      }
    : (schema.properties ?? {})
  const fields = Object.entries(properties).flatMap(([name, field]) => {
    const key = /^[A-Za-z_$][\w$]*$/.test(name) ? name : literal(name)
    const optional = schema.required?.includes(name) ? '' : '?'
    return [...docLines(field.description), `readonly ${key}${optional}: ${typeText(field, namer)}`]
  })
  const others = schema.additionalProperties
  if (fields.length === 0 && typeof others === 'object')
    return [`readonly [key: string]: ${typeText(others, namer)}`]
  const isOpen = others || schema['x-kubernetes-preserve-unknown-fields']
  return isOpen ? [...fields, 'readonly [field: string]: unknown'] : fields
}

const isLiteral = (value: unknown): boolean =>
  ['string', 'boolean'].includes(typeof value) || Number.isSafeInteger(value)

function choicesOf(schema: TypeSchema, namer: Namer): readonly string[] {
  const name = namer(schema)
  if (name !== undefined) return [name]
  const values = schema.enum?.filter((value) => value !== null) ?? []
  if (values.length > 0 && values.every(isLiteral)) return [...new Set(values.map(literal))]
  if (schema['x-kubernetes-int-or-string']) return ['number', 'string']
  switch (schema.type) {
    case 'string':
    case 'boolean':
      return [schema.type]
    case 'integer':
    case 'number':
      return ['number']
    case 'array': {
      const item = typeText(schema.items ?? {}, namer)
      return [/^(\w+|\{[^]*\})$/.test(item) ? `readonly ${item}[]` : `readonly (${item})[]`]
    }
    case 'object':
      return [block(fieldLines(schema, namer))]
    default:
      return ['unknown']
  }
}

/**
 * The TypeScript type of a schema's values.
 * @internal Exported for the generator of the built-in kinds.
 */
export function typeText(schema: TypeSchema, namer: Namer): string {
  const choices = choicesOf(schema, namer)
  return [...choices, ...(schema.nullable && choices[0] !== 'unknown' ? ['null'] : [])].join(' | ')
}

const ENVELOPE = ['apiVersion', 'kind', 'metadata']

/** A kind's type and value, under one name. It needs `TypedKind` and `TypedObject`. */
export function kindText(
  { name, apiVersion, kind }: { readonly name: string; readonly apiVersion: string; readonly kind: string },
  schema: TypeSchema,
  namer: Namer = () => undefined,
): string {
  const properties = Object.entries(schema.properties ?? {}).filter(([key]) => !ENVELOPE.includes(key))
  const body = {
    ...schema,
    'x-kubernetes-embedded-resource': false,
    additionalProperties: !!schema.additionalProperties,
    properties: Object.fromEntries(properties),
  }
  const [version, quoted] = [literal(apiVersion), literal(kind)]
  const fields = fieldLines(body, namer)
  return [
    ...docLines(schema.description),
    `export type ${name} = TypedObject<${version}, ${quoted}, ${fields.length > 0 ? block(fields) : 'unknown'}>`,
    ...docLines(schema.description),
    `export const ${name}: TypedKind<${name}> = { apiVersion: ${version}, kind: ${quoted} }`,
  ].join('\n')
}

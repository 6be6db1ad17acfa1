import { type Fields, own } from '../../../core/objects/json/fields.js'
import { jsonInteger } from '../../../core/objects/json/large-integer.js'
import { parseJson } from '../../../core/objects/json/json-text.js'
import { badRequest } from '../../../sim/apiserver/contract/refusal.js'
import { kindRows } from '../../../sim/apiserver/schema/kinds.generated.js'
import { protobufNumbers } from '../../../sim/apiserver/schema/protobuf.generated.js'
import type { TypeRow } from '../../../sim/apiserver/schema/table.js'
import { parseJsonBody } from './json-body.js'
import {
  bytesOf,
  integerOf,
  last,
  malformed,
  type Message,
  messageOf,
  signedOf,
  unpack,
  type WireValue,
} from './protobuf-wire.js'
import { META, structNamed } from '../../../sim/apiserver/schema/built-in.js'

const MAGIC = 'k8s\0'
const MAX_DEPTH = 200
const PACKABLE: readonly TypeRow[] = ['int32', 'int64', 'boolean']
/** Bodies that are no resource of their own, whatever group they are sent for. */
const OTHER_BODIES = new Map([
  ['DeleteOptions', `${META}.DeleteOptions`],
  ['Scale', 'io.k8s.api.autoscaling.v1.Scale'],
  ['Eviction', 'io.k8s.api.policy.v1.Eviction'],
  ['TokenRequest', 'io.k8s.api.authentication.v1.TokenRequest'],
])

interface Member {
  readonly name: string
  readonly type: TypeRow
  /** A field of an embedded struct lies inside that struct's message. */
  readonly numbers: readonly number[]
}

const layouts = new Map<string, readonly Member[]>()

function membersOf(struct: string): readonly Member[] {
  let members = layouts.get(struct)
  if (!members) {
    const numbers = parseJson(own(protobufNumbers, struct) ?? '[]') as readonly number[][]
    members = structNamed(struct).fields.map(([name, type], index) => ({
      name,
      type,
      numbers: numbers[index] ?? [],
    }))
    layouts.set(struct, members)
  }
  return members
}

const textOf = (value: WireValue | undefined): string => bytesOf(value).toString()

function timeOf(message: Message, hasFraction: boolean): string | null {
  if (message.size === 0) return null
  const date = new Date(integerOf(last(message, 1)) * 1000)
  if (Number.isNaN(date.getTime())) throw malformed('a time is out of range')
  const micros = String(Math.floor(integerOf(last(message, 2)) / 1000)).padStart(6, '0')
  return date.toISOString().replace('.000', hasFraction ? `.${micros}` : '')
}

function scalarOf(type: Extract<TypeRow, string>, value: WireValue | undefined): unknown {
  if (type === 'string') return textOf(value)
  if (type === 'bytes') return bytesOf(value).toString('base64')
  if (type === 'boolean') return integerOf(value) !== 0
  if (type === 'int32' || type === 'int64') return jsonInteger(signedOf(value))
  if (type === 'number') {
    if (bytesOf(value).length !== 8) throw malformed('a floating-point number has not 8 bytes')
    return bytesOf(value).readDoubleLE()
  }
  const message = messageOf(value)
  if (type === 'time' || type === 'microTime') return timeOf(message, type === 'microTime')
  if (type !== 'intOrString') return textOf(last(message, 1)) || '0'
  return integerOf(last(message, 1)) === 0 ? integerOf(last(message, 2)) : textOf(last(message, 3))
}

/** Free-form JSON travels as its text. The unions of a CRD's schema have a field for each alternative. */
function freeFormOf(message: Message, [schema, other]: readonly TypeRow[], depth: number): unknown {
  if (!schema || !other) {
    const raw = bytesOf(last(message, 1))
    return raw.length > 0 ? parseJsonBody(raw).value : null
  }
  const [schemaNumber, otherNumber] = other === 'boolean' ? [2, 1] : [1, 2]
  return message.has(schemaNumber)
    ? fieldOf(schema, message.get(schemaNumber) ?? [], depth)
    : fieldOf(other, message.get(otherNumber) ?? [], depth)
}

function entryOf(type: TypeRow, value: WireValue, depth: number): readonly [string, unknown] {
  const entry = messageOf(value)
  // A map cannot hold a repeated field, so a list is wrapped in a message.
  const isWrapped = typeof type !== 'string' && 'list' in type
  const values = isWrapped ? messageOf(last(entry, 2)).get(1) : entry.get(2)
  return [textOf(last(entry, 1)), fieldOf(type, values ?? [], depth)]
}

function fieldOf(type: TypeRow, values: readonly WireValue[], depth: number): unknown {
  if (typeof type === 'string') return scalarOf(type, values.at(-1))
  if ('ref' in type) return structOf(type.ref, messageOf(values.at(-1)), depth + 1)
  if ('map' in type) return Object.fromEntries(values.map((value) => entryOf(type.map, value, depth)))
  if ('any' in type) return freeFormOf(messageOf(values.at(-1)), type.alternatives ?? [], depth)
  const items = PACKABLE.includes(type.list) ? values.flatMap(unpack) : values
  return items.map((item) => fieldOf(type.list, [item], depth))
}

function structOf(struct: string, message: Message, depth: number): Fields {
  if (depth > MAX_DEPTH) throw malformed(`it is nested more than ${MAX_DEPTH} levels deep`)
  const result: Record<string, unknown> = {}
  for (const { name, type, numbers } of membersOf(struct)) {
    const holder = numbers.slice(0, -1).reduce((outer, number) => messageOf(last(outer, number)), message)
    const values = holder.get(numbers.at(-1) ?? -1)
    if (values) result[name] = fieldOf(type, values, depth)
  }
  return result
}

/** The wire JSON of a built-in object that a Go client sent as protobuf. */
export function decodeProtobuf(bytes: Buffer): Fields {
  if (bytes.toString('latin1', 0, MAGIC.length) !== MAGIC) throw malformed('it does not begin with "k8s"')
  const envelope = messageOf(bytes.subarray(MAGIC.length))
  const typeMeta = messageOf(last(envelope, 1))
  const [apiVersion, kind] = [textOf(last(typeMeta, 1)), textOf(last(typeMeta, 2))]
  const row = kindRows.find((known) => known.apiVersion === apiVersion && known.kind === kind)
  const struct = row?.definition ?? OTHER_BODIES.get(kind)
  if (!struct)
    throw badRequest(`no built-in kind ${JSON.stringify(kind)} is served in ${JSON.stringify(apiVersion)}`)
  return { apiVersion, kind, ...structOf(struct, messageOf(last(envelope, 2)), 0) }
}

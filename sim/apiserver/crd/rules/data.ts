import { type Fields, isFields, jsonEqual, own } from '../../../../core/objects/json/fields.js'
import { isInt64, isNumeric, jsonInteger } from '../../../../core/objects/json/large-integer.js'
import { fromJson } from '../../cel/model/json.js'
import { NANOS, parseDuration, parseTimestamp } from '../../cel/library/time.js'
import {
  Composite,
  Duration,
  List,
  Mapping,
  Panic,
  type Value,
  anyPasses,
  equal,
  fail,
  noOverload,
} from '../../cel/model/values.js'
import { quote } from '../../contract/field-error.js'
import { type JsonSchema, itemsOf, listKeysOf, schemaOfKey } from '../values/json-schema.js'
import { visibleSchema } from './declared-types.js'
import { escapedName, propertyNamed } from './names.js'

/** Unlike `==`, this makes no exception for a null on the right, so a list or a map fails on one. */
const equalParts = (ours: Value, theirs: Value): boolean =>
  ours instanceof Composite ? ours.equals(theirs) : equal(ours, theirs)

/** An object or a map, whose parts become values when they are read. */
class DataMap extends Mapping {
  readonly size: number
  override readonly weight: number

  constructor(
    readonly schema: JsonSchema,
    override readonly json: Fields,
  ) {
    super()
    this.weight = this.size = Object.keys(json).length
  }

  keys(): readonly Value[] {
    const keys = Object.keys(this.json).filter((key) => schemaOfKey(this.schema, key))
    return this.schema.properties ? keys.map((key) => escapedName(key) ?? key) : keys
  }

  get(name: Value): Value | undefined {
    if (typeof name !== 'string') return noOverload()
    const key = this.schema.properties ? propertyNamed(name) : name
    if (key === undefined) return undefined
    const [schema, value] = [schemaOfKey(this.schema, key), own(this.json, key)]
    // A property that is null counts as absent, but an entry of a map does not.
    return !schema || value === undefined || (value === null && this.schema.properties)
      ? undefined
      : celValueOf(schema, value)
  }

  override equals(other: Value): boolean {
    if (!(other instanceof Mapping)) return noOverload()
    if (other.size !== this.size) return false
    return Object.entries(this.json).every(([key, value]) => {
      if (schemaOfKey(this.schema, key)) {
        const [ours, theirs] = [this.get(key), other.get(key)]
        return ours === undefined || theirs === undefined ? ours === theirs : equalParts(ours, theirs)
      }
      // The server overlooks an undeclared field that the other side lacks.
      const theirs = other instanceof DataMap ? own(other.json, key) : noOverload()
      return theirs === undefined || jsonEqual(value, theirs)
    })
  }
}

/** `+` reads the added items again under the list's schema, which fails for a duration, a time or bytes. */
const jsonOf = (value: Value): unknown =>
  value instanceof Composite ? value.json : typeof value === 'bigint' ? jsonInteger(value) : value

/** A list. Sets and keyed lists are equal in any order, and `+` merges them. */
class DataList extends List {
  readonly size: number
  override readonly weight: number

  constructor(
    private readonly schema: JsonSchema,
    override readonly json: readonly unknown[],
  ) {
    super()
    this.weight = this.size = json.length
  }

  at(index: number): Value {
    return celValueOf(itemsOf(this.schema) ?? {}, this.json[index])
  }

  private get listType(): string {
    return this.schema['x-kubernetes-list-type'] ?? 'atomic'
  }

  /** Tells the items of a set or a keyed list apart. */
  private identityOf(item: Value): unknown {
    if (this.listType === 'map')
      return item instanceof Mapping && isFields(item.json) ? quote(listKeysOf(this.schema, item.json)) : item
    const hasParts = item instanceof List || item instanceof Mapping || item instanceof Uint8Array
    if (hasParts) throw new Panic('internal error: runtime error: hash of unhashable type')
    return item
  }

  /** The server keys a set by its JSON, so no duration, time or whole double is ever found in one. */
  private positions(): Map<unknown, number> {
    const identities = this.json.map((element, index) =>
      isInt64(element)
        ? BigInt(String(element))
        : typeof element === 'string'
          ? element
          : this.identityOf(this.at(index)),
    )
    return new Map(identities.map((identity, index) => [identity, index]))
  }

  override equals(other: Value): boolean {
    if (!(other instanceof List)) return noOverload()
    if (other.size !== this.size) return false
    if (this.listType === 'atomic')
      return this.json.every((_, index) => equalParts(this.at(index), other.at(index)))
    const positions = this.positions()
    return other.items().every((item) => {
      const index = positions.get(this.identityOf(item))
      return index !== undefined && equal(this.at(index), item)
    })
  }

  override contains(wanted: Value): boolean {
    return anyPasses(this.json.keys(), (index) => equalParts(this.at(index), wanted))
  }

  override plus(other: List): List {
    if (this.listType === 'atomic')
      return new DataList(this.schema, this.json.concat(other.items().map(jsonOf)))
    const [elements, positions] = [[...this.json], this.positions()]
    for (const item of other.items()) {
      const index = positions.get(this.identityOf(item)) ?? elements.length
      if (this.listType === 'set') positions.set(this.identityOf(item), index)
      elements[index] = jsonOf(item)
    }
    return new DataList(this.schema, elements)
  }
}

const DAY = 86_400_000_000_000n
const UNIT_NAMES: readonly (readonly [RegExp, bigint | undefined])[] = [
  [/^ns$|^nano/, NANOS.ns],
  [/^[uµ]s$|^micro/, NANOS.us],
  [/^ms$|^milli/, NANOS.ms],
  [/^s$|^sec/, NANOS.s],
  [/^m$|^min/, NANOS.m],
  [/^hr?$|^hour/, NANOS.h],
  [/^d$|^day/, DAY],
  [/^wk?$|^week/, 7n * DAY],
]

/** A schema's format also allows `3 days`. */
function wordyDuration(text: string): Duration | undefined {
  const amounts = [...text.matchAll(/(?<!\d)(\d+)\s*([A-Za-zµ]+)/g)].flatMap(([, count = '', name = '']) => {
    const unit = UNIT_NAMES.find(([names]) => names.test(name.toLowerCase()))?.[1]
    return unit ? BigInt(count) * unit : []
  })
  return amounts.length > 0
    ? new Duration(
        BigInt.asIntN(
          64,
          amounts.reduce((a, b) => a + b),
        ),
      )
    : undefined
}

function textValue(format: string | undefined, text: string): Value | undefined {
  if (format === 'duration') return parseDuration(text) ?? wordyDuration(text)
  if (format === 'date') return parseTimestamp(`${text}T00:00:00Z`)
  if (format === 'date-time') return parseTimestamp(text)
  if (format !== 'byte') return text
  // The server decodes the alphabet for URLs here, although the format demands the standard one.
  if (text.length % 4 !== 0 || !/^[-\w]*={0,2}$/.test(text)) return undefined
  return Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (char) => char.charCodeAt(0))
}

/** A part of a resource as a rule sees it. One that does not fit its schema is a `Failure`. */
export function celValueOf(schema: JsonSchema, value: unknown): Value {
  if (value === null)
    return schema.nullable ? null : fail('invalid data, got null for schema with nullable=false')
  const type = schema['x-kubernetes-int-or-string']
    ? typeof value === 'string'
      ? 'text'
      : 'integer'
    : schema.type
  if (type === 'object' && isFields(value)) return new DataMap(visibleSchema(schema), value)
  if (type === 'array' && Array.isArray(value)) return new DataList(schema, value)
  if (type === 'integer' && isInt64(value)) return BigInt(String(value))
  if (type === 'number' && isNumeric(value)) return Number(value)
  if ((type === 'boolean' && typeof value === 'boolean') || type === 'text') return value as Value
  if (type === 'string' && typeof value === 'string')
    return textValue(schema.format, value) ?? fail(`Invalid ${schema.format} formatted string ${value}`)
  return type ? fail(`invalid data, expected ${type}`) : fromJson(value)
}

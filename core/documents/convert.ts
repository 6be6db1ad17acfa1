import { type Fields, isContainer, isFields, setOwn, valueAt } from '../objects/json/fields.js'
import { isLargeInteger } from '../objects/json/large-integer.js'
import { decodeBase64 } from '../objects/text/base64.js'
import { plainScalar } from './scalars.js'
import {
  type Alias,
  LimitExceeded,
  type Mapping,
  MAX_DEPTH,
  type Node,
  type Scalar,
  TOO_DEEP,
} from './syntax/tree.js'

/** What aliases may add to a file, in characters; a value counts for `VALUE_SIZE` more than its text. */
const MAX_ALIASED_SIZE = 100_000_000
const VALUE_SIZE = 16

export interface ConvertOptions {
  /** Where this JSON Schema asks for a string, `no` and `1.10` are read as the text that was typed. */
  readonly schema?: Fields
  /** kubectl lets the last one win, and Helm charts rely on it. */
  readonly duplicateKeys: 'refuse' | 'last'
}

interface Anchored {
  readonly value: unknown
  readonly size: number
  readonly height: number
}

/** A map that keeps unknown keys is a manifest, where kubectl's reading holds throughout. */
function schemaOfKey(schema: unknown, key: string): unknown {
  const others = valueAt(schema, 'additionalProperties')
  return others === undefined ? undefined : (valueAt(schema, 'properties', key) ?? others)
}

/** JSON has no such number, but as a key it is text, in kubectl's spelling. */
const notFiniteKey = (node: Node): string | undefined =>
  node.type === 'plain' && !node.properties && node.text.includes('.') && Number.isNaN(plainScalar(node.text))
    ? node.text.toLowerCase().replace('+', '')
    : undefined

/** Turns the syntax trees of one file into JSON values. An alias shares its anchor's value. */
export class Converter {
  private readonly anchors = new Map<string, Anchored | 'open'>()
  private size = 0
  private aliasedSize = 0
  private deepest = 0

  constructor(
    private readonly options: ConvertOptions,
    private readonly complain: (offset: number, message: string) => void,
  ) {}

  document(root: Node): unknown {
    this.anchors.clear()
    return this.value(root, this.options.schema, 0)
  }

  private value(node: Node, schema: unknown, depth: number): unknown {
    if (node.type === 'alias') return this.aliased(node, depth)
    this.reach(depth, node)
    const anchor = node.properties?.anchor
    if (anchor === undefined) return this.content(node, schema, depth)
    const { size, deepest } = this
    this.deepest = depth
    this.anchors.set(anchor, 'open')
    const value = this.content(node, schema, depth)
    this.anchors.set(anchor, { value, size: this.size - size, height: this.deepest - depth })
    this.deepest = Math.max(deepest, this.deepest)
    return value
  }

  private reach(depth: number, node: Node): void {
    if (depth > MAX_DEPTH) throw new LimitExceeded(node.offset, TOO_DEEP)
    this.deepest = Math.max(this.deepest, depth)
  }

  private aliased(node: Alias, depth: number): unknown {
    const anchored = this.anchors.get(node.name)
    if (typeof anchored !== 'object') {
      const cause = anchored ? 'is inside its own anchor' : 'has no anchor before it; quote it if it is text'
      this.complain(node.offset, `the alias ${cause}`)
      return {}
    }
    this.reach(depth + anchored.height, node)
    this.size += anchored.size
    this.aliasedSize += anchored.size
    if (this.aliasedSize <= MAX_ALIASED_SIZE) return anchored.value
    throw new LimitExceeded(node.offset, `aliases expand to more than ${MAX_ALIASED_SIZE / 1e6} MB`)
  }

  private content(node: Exclude<Node, Alias>, schema: unknown, depth: number): unknown {
    this.size += VALUE_SIZE
    if (node.type === 'map') return this.map(node, schema, depth)
    if (node.type === 'list')
      return node.items.map((item) => this.value(item, valueAt(schema, 'items'), depth + 1))
    return this.scalar(node, valueAt(schema, 'type') === 'string')
  }

  private scalar(node: Scalar, wantsText: boolean): unknown {
    const source = node.text
    this.size += source.length
    const tag = node.properties?.tag
    if (tag === 'binary') {
      return decodeBase64(source) ?? this.complain(node.offset, 'a !!binary value must be base64')
    }
    if (tag === undefined ? node.type !== 'plain' : !/^(?:int|float|bool|null)$/.test(tag)) return source
    const value = plainScalar(source)
    if (wantsText && value !== null) return source
    if (Number.isNaN(value)) this.complain(node.offset, `JSON has no number ${source}; quote it`)
    return tag === 'float' && isLargeInteger(value) ? Number(value) : value
  }

  private map(node: Mapping, schema: unknown, depth: number): Fields {
    const result: Record<string, unknown> = {}
    const written = this.options.duplicateKeys === 'refuse' ? new Set<string>() : undefined
    for (const [keyNode, value] of node.entries) {
      if (keyNode.type === 'plain' && keyNode.text === '<<') {
        this.merge(result, this.value(value, schema, depth), keyNode)
        continue
      }
      const keySchema = valueAt(schema, 'additionalProperties') === undefined ? undefined : { type: 'string' }
      const key = (keySchema ? undefined : notFiniteKey(keyNode)) ?? this.value(keyNode, keySchema, depth + 1)
      if (key === null || isContainer(key)) {
        const advice = keyNode.type === 'map' ? '; is this a template that was not rendered?' : ''
        this.complain(keyNode.offset, `a key must be text${advice}`)
        continue
      }
      const name = String(key)
      if (written?.has(name)) this.complain(keyNode.offset, `the key ${JSON.stringify(name)} is repeated`)
      written?.add(name)
      setOwn(result, name, this.value(value, schemaOfKey(schema, name), depth + 1))
    }
    return result
  }

  /** As in kubectl, a merge replaces the keys above it, and in a list of maps the first wins. */
  private merge(target: Record<string, unknown>, merged: unknown, at: Node): void {
    for (const source of Array.isArray(merged) ? merged.toReversed() : [merged]) {
      if (isFields(source)) for (const key of Object.keys(source)) setOwn(target, key, source[key])
      else this.complain(at.offset, '<< takes a map or a list of maps')
    }
  }
}

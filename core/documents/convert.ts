import { type Alias, isAlias, isMap, isScalar, isSeq, type Node, type Scalar, type YAMLMap } from 'yaml'
import { type Fields, isContainer, isFields, setOwn, valueAt } from '../objects/json/fields.js'
import { isLargeInteger } from '../objects/json/large-integer.js'
import { decodeBase64 } from '../objects/text/base64.js'
import { plainScalar } from './scalars.js'

export const MAX_DEPTH = 200
export const TOO_DEEP = `nested more than ${MAX_DEPTH} levels deep`
/** What aliases may add to a file, in characters; a value counts for `VALUE_SIZE` more than its text. */
const MAX_ALIASED_SIZE = 100_000_000
const VALUE_SIZE = 16

export interface ConvertOptions {
  /** Where this JSON Schema asks for a string, `no` and `1.10` are read as the text that was typed. */
  readonly schema?: Fields
  /** kubectl lets the last one win, and Helm charts rely on it. */
  readonly duplicateKeys: 'refuse' | 'last'
}

/** Ends the reading of a file. */
export class LimitExceeded extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message)
  }
}

interface Anchored {
  readonly value: unknown
  readonly size: number
  readonly height: number
}

const offsetOf = (node: unknown): number => (node as Node | null)?.range?.[0] ?? 0

/** A map that keeps unknown keys is a manifest, where kubectl's reading holds throughout. */
function schemaOfKey(schema: unknown, key: string): unknown {
  const others = valueAt(schema, 'additionalProperties')
  return others === undefined ? undefined : (valueAt(schema, 'properties', key) ?? others)
}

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

  get hasMetAlias(): boolean {
    return this.aliasedSize > 0
  }

  document(root: unknown): unknown {
    this.anchors.clear()
    return this.value(root, this.options.schema, 0)
  }

  private value(node: unknown, schema: unknown, depth: number): unknown {
    if (isAlias(node)) return this.aliased(node, depth)
    this.reach(depth, node)
    const anchor = (node as Node | null)?.anchor
    if (anchor === undefined) return this.content(node, schema, depth)
    const { size, deepest } = this
    this.deepest = depth
    this.anchors.set(anchor, 'open')
    const value = this.content(node, schema, depth)
    this.anchors.set(anchor, { value, size: this.size - size, height: this.deepest - depth })
    this.deepest = Math.max(deepest, this.deepest)
    return value
  }

  private reach(depth: number, node: unknown): void {
    if (depth > MAX_DEPTH) throw new LimitExceeded(offsetOf(node), TOO_DEEP)
    this.deepest = Math.max(this.deepest, depth)
  }

  private aliased(node: Alias, depth: number): unknown {
    const anchored = this.anchors.get(node.source)
    if (typeof anchored !== 'object') {
      const cause = anchored ? 'is inside its own anchor' : 'has no anchor before it; quote it if it is text'
      this.complain(offsetOf(node), `the alias ${cause}`)
      return {}
    }
    this.reach(depth + anchored.height, node)
    this.size += anchored.size
    this.aliasedSize += anchored.size
    if (this.aliasedSize <= MAX_ALIASED_SIZE) return anchored.value
    throw new LimitExceeded(offsetOf(node), `aliases expand to more than ${MAX_ALIASED_SIZE / 1e6} MB`)
  }

  private content(node: unknown, schema: unknown, depth: number): unknown {
    this.size += VALUE_SIZE
    if (isMap(node)) return this.map(node, schema, depth)
    if (isSeq(node)) return node.items.map((item) => this.value(item, valueAt(schema, 'items'), depth + 1))
    return isScalar(node) ? this.scalar(node, valueAt(schema, 'type') === 'string') : null
  }

  private scalar(node: Scalar, wantsText: boolean): unknown {
    const source = node.source ?? ''
    this.size += source.length
    const tag = node.tag?.replace('tag:yaml.org,2002:', '')
    if (tag === 'binary') {
      return decodeBase64(source) ?? this.complain(offsetOf(node), 'a !!binary value must be base64')
    }
    if (tag === undefined ? node.type !== 'PLAIN' : !/^(?:int|float|bool|null)$/.test(tag)) return source
    const value = plainScalar(source)
    if (wantsText && value !== null) return source
    if (Number.isNaN(value)) this.complain(offsetOf(node), `JSON has no number ${source}; quote it`)
    return tag === 'float' && isLargeInteger(value) ? Number(value) : value
  }

  private map(node: YAMLMap, schema: unknown, depth: number): Fields {
    const result: Record<string, unknown> = {}
    const written = this.options.duplicateKeys === 'refuse' ? new Set<string>() : undefined
    for (const { key: keyNode, value } of node.items) {
      if (isScalar(keyNode) && keyNode.type === 'PLAIN' && keyNode.source === '<<') {
        this.merge(result, this.value(value, schema, depth), keyNode)
        continue
      }
      const keySchema = valueAt(schema, 'additionalProperties') === undefined ? undefined : { type: 'string' }
      const key = this.value(keyNode, keySchema, depth + 1)
      if (key === null || isContainer(key)) {
        const advice = isMap(keyNode) ? '; is this a template that was not rendered?' : ''
        this.complain(offsetOf(keyNode ?? node), `a key must be text${advice}`)
        continue
      }
      const name = String(key)
      if (written?.has(name)) this.complain(offsetOf(keyNode), `the key ${JSON.stringify(name)} is repeated`)
      written?.add(name)
      setOwn(result, name, this.value(value, schemaOfKey(schema, name), depth + 1))
    }
    return result
  }

  /** As in kubectl, a merge replaces the keys above it, and in a list of maps the first wins. */
  private merge(target: Record<string, unknown>, merged: unknown, at: Node): void {
    for (const source of Array.isArray(merged) ? merged.toReversed() : [merged]) {
      if (isFields(source)) for (const key of Object.keys(source)) setOwn(target, key, source[key])
      else this.complain(offsetOf(at), '<< takes a map or a list of maps')
    }
  }
}

import { resistsOrder } from './canonical-json.js'
import type { Fields } from './fields.js'

/** Anything deeper may be a circle. */
const MAX_DEPTH = 500
const NOT_PLAIN = Symbol('not plain')

interface Order {
  readonly keys: readonly string[]
  /** Where each of them stands in the object. */
  readonly places: readonly number[]
  readonly isKept: boolean
  readonly isResisted: boolean
}

/** The keys that an object begins with, as a node in the tree of all that have been met. */
class Shape {
  private first: Shape | undefined
  private others: Map<string, Shape> | undefined
  private order: Order | undefined

  constructor(private readonly key: string) {}

  followedBy(key: string): Shape {
    this.first ??= new Shape(key)
    if (this.first.key === key) return this.first
    this.others ??= new Map()
    let next = this.others.get(key)
    if (!next) this.others.set(key, (next = new Shape(key)))
    return next
  }

  /** `sample` has just these keys. */
  orderOf(sample: object): Order {
    if (this.order) return this.order
    const given = Object.keys(sample)
    const places = given.map((_, place) => place)
    const isKept = given.every((key, place) => place === 0 || (given[place - 1] as string) < key)
    if (!isKept) places.sort((a, b) => ((given[a] as string) < (given[b] as string) ? -1 : 1))
    const keys = places.map((place) => given[place] as string)
    return (this.order = { keys, places, isKept, isResisted: keys.some(resistsOrder) })
  }
}

/** Prints many values as `canonicalJson` does. Objects of one kind repeat their keys, so each set is sorted once. */
export class CanonicalSeries {
  private readonly empty = new Shape('')
  /** The ordered fields of the objects that the walk is in. */
  private readonly stack: unknown[] = []

  /** Undefined unless the walk that orders the keys also shows the value to be plain JSON. */
  printIfPlain(value: unknown): string | undefined {
    const ordered = this.ordered(value, 0, 0)
    return ordered === NOT_PLAIN ? undefined : JSON.stringify(ordered)
  }

  /** Copies only what is out of order. The stack is free from `top` on. */
  private ordered(value: unknown, depth: number, top: number): unknown {
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value
    if (typeof value !== 'object') return Number.isFinite(value) ? value : NOT_PLAIN
    if (depth > MAX_DEPTH) return NOT_PLAIN
    if (Array.isArray(value)) return 'toJSON' in value ? NOT_PLAIN : this.orderedItems(value, depth, top)
    const isPlain = Object.getPrototypeOf(value) === Object.prototype
    return isPlain ? this.orderedFields(value as Fields, depth, top) : NOT_PLAIN
  }

  private orderedItems(list: unknown[], depth: number, top: number): unknown {
    let items = list
    for (let index = 0; index < list.length; index++) {
      const item = this.ordered(list[index], depth + 1, top)
      if (item === NOT_PLAIN) return NOT_PLAIN
      if (item === list[index]) continue
      if (items === list) items = list.slice()
      items[index] = item
    }
    return items
  }

  private orderedFields(fields: Fields, depth: number, start: number): unknown {
    const { stack } = this
    let shape = this.empty
    let top = start
    let isSame = true
    for (const key in fields) {
      const given = fields[key]
      const field = typeof given === 'string' ? given : this.ordered(given, depth + 1, top)
      if (field === NOT_PLAIN) return NOT_PLAIN
      isSame &&= field === given
      shape = shape.followedBy(key)
      stack[top++] = field
    }
    const { keys, places, isKept, isResisted } = shape.orderOf(fields)
    if (isSame && isKept) return fields
    if (isResisted) return NOT_PLAIN
    const copy: Record<string, unknown> = {}
    for (let at = 0; at < keys.length; at++) copy[keys[at] as string] = stack[start + (places[at] as number)]
    return copy
  }
}

import * as E from 'fp-ts/lib/Either.js'
import { type Fields, isContainer, isFields, jsonEqual, own, setOwn } from './fields.js'
import { parseJson, stringifyJson } from './json-text.js'

export interface PatchError {
  readonly _tag: 'PatchError'
  /** The patch is not a patch at all (HTTP 400), rather than one that does not fit its target (422). */
  readonly malformed: boolean
  readonly message: string
}

/** Each `copy` can double a document, so a short patch could otherwise describe an enormous one. */
const MAX_COPIED_CHARACTERS = 3 * 1024 * 1024

type Container = Record<string, unknown> | unknown[]
interface Place {
  readonly container: Container
  readonly key: string
}

class Misfit extends Error {}

function refuse(why: string): never {
  throw new Misfit(why)
}

/** The keys of a JSON pointer (RFC 6901). */
export const keysOf = (pointer: string): string[] =>
  pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'))

/** Negative indices count from the end. */
function indexIn(length: number, key: string): number {
  const index = /^[+-]?\d+$/.test(key) ? Number(key) : refuse(`${JSON.stringify(key)} is not a list index`)
  if (index >= length || index < -length) refuse(`index ${key} is out of range`)
  return index < 0 ? index + length : index
}

const read = ({ container, key }: Place): unknown =>
  (Array.isArray(container) ? container[indexIn(container.length, key)] : own(container, key)) ?? null

function replace({ container, key }: Place, value: unknown): void {
  if (Array.isArray(container)) container[indexIn(container.length, key)] = value
  else setOwn(container, key, value)
}

function add({ container, key }: Place, value: unknown): void {
  if (!Array.isArray(container)) setOwn(container, key, value)
  else container.splice(key === '-' ? container.length : indexIn(container.length + 1, key), 0, value)
}

function remove({ container, key }: Place): unknown {
  if (Array.isArray(container)) return container.splice(indexIn(container.length, key), 1)[0]
  if (!Object.hasOwn(container, key)) refuse(`there is no key ${JSON.stringify(key)}`)
  const value = container[key]
  Reflect.deleteProperty(container, key)
  return value
}

/** A document under edit. A container is copied when a path first enters it, and is ours from then on. */
class Draft {
  private readonly copies = new Set<unknown>()
  private copiedCharacters = 0

  constructor(public root: unknown) {}

  locate(pointer: string): Place {
    const [first, ...rest] = keysOf(pointer)
    if (first === undefined) refuse('a path must start with "/"')
    let place = { container: (this.root = this.writable(this.root, '')), key: first }
    for (const key of rest) {
      const container = this.writable(read(place), place.key)
      replace(place, container)
      place = { container, key }
    }
    return place
  }

  duplicate(value: unknown): unknown {
    const text = stringifyJson(value)
    this.copiedCharacters += text.length
    if (this.copiedCharacters > MAX_COPIED_CHARACTERS) refuse('the copies add more than 3 MiB')
    return parseJson(text)
  }

  private writable(value: unknown, key: string): Container {
    if (this.copies.has(value)) return value as Container
    if (!isContainer(value)) refuse(`there is no map or list at ${JSON.stringify(key)}`)
    const copy: Container = Array.isArray(value) ? [...value] : { ...value }
    this.copies.add(copy)
    return copy
  }
}

function perform(draft: Draft, operation: Fields): void {
  const text = (name: string): string => {
    const found = operation[name]
    return typeof found === 'string' ? found : refuse(`"${name}" must be a string`)
  }
  const path = text('path')
  const value = operation.value ?? null
  switch (text('op')) {
    case 'add':
      return add(draft.locate(path), value)
    case 'remove':
      return void remove(draft.locate(path))
    case 'replace':
      if (path !== '') return replace(draft.locate(path), value)
      if (!isContainer(value)) refuse('the document must be a map or a list')
      draft.root = value
      return
    case 'move': {
      const moved = remove(draft.locate(text('from')))
      return add(draft.locate(path), moved)
    }
    case 'copy': {
      const copied = draft.duplicate(read(draft.locate(text('from'))))
      return add(draft.locate(path), copied)
    }
    case 'test':
      if (!jsonEqual(path === '' ? draft.root : read(draft.locate(path)), value)) refuse('the value differs')
      return
    default:
      refuse('"op" must be add, remove, replace, move, copy or test')
  }
}

/**
 * Applies a JSON patch (RFC 6902), all or nothing, with kube-apiserver's departures from the RFC:
 * `replace` may add a key to a map, an absent key or `value` reads as null, negative indices count
 * from the end, and only `replace` and `test` take the empty path. Messages never quote a value.
 */
export function jsonPatch(target: unknown, operations: unknown): E.Either<PatchError, unknown> {
  const list = operations ?? []
  if (!Array.isArray(list) || !list.every((operation) => operation === null || isFields(operation))) {
    return E.left({ _tag: 'PatchError', malformed: true, message: 'a JSON patch is a list of operations' })
  }
  const draft = new Draft(target)
  for (const [index, operation] of list.entries()) {
    try {
      perform(draft, operation ?? {})
    } catch (error) {
      if (!(error instanceof Misfit)) throw error
      const { op, path } = operation ?? {}
      const what = typeof op === 'string' && typeof path === 'string' ? ` (${op} ${path})` : ''
      const message = `operation ${index}${what}: ${error.message}`
      return E.left({ _tag: 'PatchError', malformed: false, message })
    }
  }
  return E.right(draft.root)
}

import { keysOf } from '../../objects/json/json-patch.js'
import { MARK_ANNOTATIONS } from '../../sync/marks.js'

const IDENTITY = ['/apiVersion', '/kind', '/metadata/name', '/metadata/namespace', '/metadata/uid']

const isTextMap = (key: string | undefined): boolean => key === 'labels' || key === 'annotations'

/** Why a pointer cannot name a field that is left to members. */
export function objectionToPointer(pointer: string): string | undefined {
  if (!pointer.startsWith('/')) return 'a JSON pointer starts with "/"'
  if (/~(?![01])/.test(pointer)) return 'in a JSON pointer, "~" is written "~0" and "/" is written "~1"'
  if (pointer === '/metadata' || IDENTITY.some((path) => `${pointer}/`.startsWith(`${path}/`)))
    return 'it covers what identifies the object'
  const [first, map, key] = keysOf(pointer)
  const coversMark =
    first === 'metadata' && isTextMap(map) && (key === undefined || MARK_ANNOTATIONS.includes(key))
  return coversMark
    ? 'it covers the marks of a copy; name single labels or annotations of your own'
    : undefined
}

/** Status and the rest of the metadata are each member's own anyway. */
export function isEverCopied(pointer: string): boolean {
  const [first, second] = keysOf(pointer)
  return first !== 'status' && (first !== 'metadata' || isTextMap(second))
}

import { type Fields, isContainer, jsonEqual, own } from './fields.js'

type Path = readonly (string | number)[]

const childrenOf = (value: unknown): Fields => (isContainer(value) ? (value as Fields) : {})

/**
 * Visits each place where two JSON values differ, outermost first. An absent side is undefined. The
 * visitor says whether to go on into the keys or items that either side has there.
 */
export function walkDifferences(
  before: unknown,
  after: unknown,
  visit: (path: Path, before: unknown, after: unknown) => boolean,
  path: Path = [],
): void {
  if (jsonEqual(before, after) || !visit(path, before, after)) return
  const [earlier, later] = [childrenOf(before), childrenOf(after)]
  const isList = Array.isArray(before ?? after)
  for (const key of new Set([...Object.keys(earlier), ...Object.keys(later)])) {
    walkDifferences(own(earlier, key), own(later, key), visit, [...path, isList ? Number(key) : key])
  }
}

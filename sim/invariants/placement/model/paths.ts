import { walkDifferences } from '../../../../core/objects/json/differences.js'
import { type Fields, isFields, jsonEqual, own, valueAt } from '../../../../core/objects/json/fields.js'
import { omit } from '../../../../core/objects/json/omit.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { isMark } from './marks.js'

export type Path = readonly string[]

export const pathOfPointer = (pointer: string): Path =>
  pointer
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'))

const startsWith = (path: Path, prefix: Path): boolean => prefix.every((step, i) => step === path[i])

export const overlap = (left: Path, right: Path): boolean =>
  startsWith(left, right) || startsWith(right, left)

/** Like `valueAt`, and through lists too. */
export const valueUnder = (root: unknown, path: Path): unknown =>
  path.reduce((value, step) => (Array.isArray(value) ? value[Number(step)] : valueAt(value, step)), root)

/** The root with another value at the path, or with none. */
export function withValue(root: unknown, [step, ...rest]: Path, value: unknown): unknown {
  if (step === undefined) return value
  if (value === undefined && valueUnder(root, [step, ...rest]) === undefined) return root
  const child = withValue(valueUnder(root, [step]), rest, value)
  if (Array.isArray(root)) return root.toSpliced(Number(step), 1, ...(child === undefined ? [] : [child]))
  return { ...omit(root, [step]), ...(child !== undefined && { [step]: child }) }
}

const isEmptyList = (value: unknown = []): boolean => Array.isArray(value) && value.length === 0

/** The paths of the innermost values that differ. An empty map or list is as good as none. */
export function differingPaths(left: unknown, right: unknown): Path[] {
  const paths: Path[] = []
  walkDifferences(left, right, (path, one, other) => {
    const areMaps = isFields(one ?? {}) && isFields(other ?? {})
    if (isEmptyList(one) && isEmptyList(other)) return false
    const areLists = Array.isArray(one) && Array.isArray(other) && one.length === other.length
    if (!areMaps && !areLists) paths.push(path.map(String))
    return areMaps || areLists
  })
  return paths
}

/** Whether the first has all of the second. It may have further keys and list items. */
export function contains(actual: unknown, wanted: unknown): boolean {
  if (Array.isArray(wanted))
    return wanted.every((item) => Array.isArray(actual) && actual.some((each) => contains(each, item)))
  if (!isFields(wanted)) return wanted === undefined || jsonEqual(actual, wanted)
  return Object.entries(wanted).every(([key, value]) => contains(valueAt(actual, key), value))
}

const unmarked = (map: Fields = {}): Fields => omit(map, Object.keys(map).filter(isMark))

/** What a user would call the object's content: no status, marks or bookkeeping. */
export function contentOf(object: KubeObject): Fields {
  const { labels, annotations } = object.metadata
  const metadata = { labels: unmarked(labels), annotations: unmarked(annotations) }
  return { ...omit(object, ['apiVersion', 'kind', 'status']), metadata }
}

/** The managers that own a field, or the part that it is in. The path leads through maps only. */
export const managersOf = ({ metadata }: KubeObject, path: Path): string[] =>
  (metadata.managedFields ?? []).flatMap(({ manager = '', fieldsV1 }) => {
    let node: Fields | undefined = fieldsV1
    for (const [depth, step] of path.entries())
      if (node && (depth === 0 || Object.keys(node).length > 0))
        node = own(node, `f:${step}`) as Fields | undefined
    return node ? [manager] : []
  })

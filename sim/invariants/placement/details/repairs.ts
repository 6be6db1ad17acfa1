// What the note of a repair says, against what the member's `managedFields` show that the write took back.

import { isFields, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { omit } from '../../../../core/objects/json/omit.js'
import { describeRef, type KubeObject } from '../../../../core/objects/object.js'
import { otherManagersAt } from '../model/field-sets.js'
import { isMark, OUR_GROUP, OUR_MANAGER } from '../model/marks.js'
import { differingPaths, managersOf, overlap, type Path, valueUnder } from '../model/paths.js'
import { REPLICAS } from '../model/shape.js'
import { unnamedIn } from '../model/wording.js'

/** The names along each path of a field set, without its list items. */
function fieldsIn(set: unknown, without?: unknown): Path[] {
  return Object.entries(isFields(set) ? set : {}).flatMap(([step, child]) => {
    const name = step.startsWith('f:') ? [step.slice(2)] : []
    const other = valueAt(without, step)
    if (Object.keys(child as object).length === 0) return other === undefined && step !== '.' ? [name] : []
    return fieldsIn(child, other).map((path) => [...name, ...path])
  })
}

const oursIn = ({ metadata }: KubeObject): unknown =>
  metadata.managedFields?.find(({ manager, operation }) => manager === OUR_MANAGER && operation === 'Apply')
    ?.fieldsV1

/** A Secret stores its `stringData` as `data`. */
const stored = (path: Path): Path => path.map((name) => (name === 'stringData' ? 'data' : name))

const MAX_NAMED_FIELDS = 5

const FIELD =
  /([\w-]+(?:\.[\w-]+|\[(?:"[^"]*"|[^\]])*\])*)(?: \(changed by ([^)]*)\))?(?:, | and \d+ more$|$)/gy

/** `spec.containers[name=c].image` is `spec containers image`. */
const namesIn = (field: string): Path =>
  stored(
    [...field.matchAll(/\["([^"]*)"\]|\[[^\]]*\]|([\w-]+)/g)].flatMap(
      ([, quoted, plain]) => quoted ?? plain ?? [],
    ),
  )

/** The index of the item that a note names, by its key if it has a name. */
function indexOfItem(items: readonly unknown[], item: string): number {
  if (/^\d+$/.test(item))
    return Number(item) < items.length && valueAt(items[Number(item)], 'name') === undefined
      ? Number(item)
      : -1
  const keys = [...item.matchAll(/([^,=]+)=(?:"([^"]*)"|([^,]*))/g)].map(([, key, quoted, bare]) => [
    key,
    quoted ?? bare,
  ])
  const isTold = (held: unknown, text = ''): boolean =>
    typeof held === 'string' ? held === text : Number(String(held)) === Number(text)
  return items.findIndex(
    (each) => keys.length > 0 && keys.every(([key = '', text]) => isTold(valueAt(each, key), text)),
  )
}

/** The field's path in the object. Undefined if a list item on the way is none of the object's. */
function pathIn(object: KubeObject, field: string): Path | undefined {
  const path: string[] = []
  for (const [, quoted, item, plain] of field.matchAll(/\["([^"]*)"\]|\[([^\]]*)\]|([\w-]+)/g)) {
    const list = valueUnder(object, path)
    const index = item === undefined ? undefined : indexOfItem(Array.isArray(list) ? list : [], item)
    if (index === -1) return undefined
    path.push(String(index ?? quoted ?? plain))
  }
  return path
}

/** Whether the note must name a manager. One who only has a part in a map need not have changed it. */
function hasTaker(before: KubeObject, field: string, path: Path): boolean {
  const isNamed = (manager: string): boolean => ![OUR_MANAGER, 'before-first-apply'].includes(manager)
  if (!/\[(?!")/.test(field))
    return managersOf(before, path).some(isNamed) && !isFields(valueAt(before, ...path) ?? {})
  // A position is that of the hub's item, and the member may have another there.
  const place = /\[\d+\]/.test(field) ? undefined : pathIn(before, field)
  const isMap = !/[^"]\]$/.test(field) && isFields(valueUnder(before, place ?? []) ?? {})
  return !!place && !isMap && otherManagersAt(before, place).some(isNamed)
}

const withoutIndices = (path: Path): Path => path.filter((step) => !/^\d+$/.test(step))

const LASTING_MARKS: readonly Path[] = [
  ['metadata', 'labels', `${OUR_GROUP}/placed-by`],
  ['metadata', 'annotations', `${OUR_GROUP}/placed-digest`],
]

/** Every copy has had these marks, so one that is missing was removed. */
const marksPutBack = (before: KubeObject, after: KubeObject): Path[] =>
  LASTING_MARKS.filter(
    (path) => valueAt(before, ...path) === undefined && valueAt(after, ...path) !== undefined,
  )

/** An item that is made anew starts with the hub's values in its `ignored` fields, which nobody had taken. */
export function flawInRepairNote(
  note: string,
  before: KubeObject,
  after: KubeObject,
  ignored: readonly Path[],
): string | undefined {
  const list = /put back (.*)$/.exec(note.slice(0, note.lastIndexOf(` of ${describeRef(after)}`)))?.[1] ?? ''
  const named = [...list.matchAll(FIELD)].map(([, field = '', manager]) => ({
    field,
    path: namesIn(field),
    manager,
  }))
  if (named.length === 0) return 'names no field'
  const changed = differingPaths(omit(before, ['status']), omit(after, ['status']))
  const regained = fieldsIn(oursIn(after), oursIn(before)).map(stored)
  const touched = [...(oursIn(before) ? regained : []), ...changed.map(withoutIndices)]
  const isChanged = (path: Path): boolean =>
    touched.slice(regained.length).some((other) => overlap(path, other))
  const more = unnamedIn(list)
  // A map that is owned whole may be told key by key, beside fields that were only taken.
  const onlyTaken = regained.filter((path) => !isChanged(path))
  const most = Math.max(regained.length, changed.length + onlyTaken.length)
  if (named.length > MAX_NAMED_FIELDS || (more > 0 && oursIn(before) && named.length + more > most))
    return 'counts its fields wrongly'
  const idle = named.find(({ path }) => !touched.some((other) => overlap(path, other)))
  if (idle) return `names ${idle.field}, which nobody had taken`
  const lost = named.find(({ field }) => !pathIn(before, field) && !pathIn(after, field))
  if (lost) return `names ${lost.field}, which is no item of the copy`
  const anonymous = named.find(({ field, path, manager }) =>
    manager === undefined ? hasTaker(before, field, path) : manager === OUR_MANAGER && oursIn(before),
  )
  if (anonymous) return `does not say who changed ${anonymous.field}`
  const putBack = regained.filter(
    (path) =>
      isChanged(path) &&
      !isMark(path[2] ?? '') &&
      !overlap(path, REPLICAS) &&
      !ignored.some((each) => jsonEqual(withoutIndices(each), path)),
  )
  const unnamed = [...putBack, ...marksPutBack(before, after)].find(
    (path) => !named.some((each) => overlap(each.path, path)),
  )
  // Only the record of an earlier apply, which has our marks, tells which maps are replaced whole.
  return valueAt(oursIn(before), 'f:metadata') && unnamed && !list.endsWith(' more')
    ? `does not name ${unnamed.join('.')}`
    : undefined
}

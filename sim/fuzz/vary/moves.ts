import { type Fields, isContainer, isFields, jsonEqual } from '../../../core/objects/json/fields.js'
import { omit } from '../../../core/objects/json/omit.js'
import { pick } from '../histories/history.js'
import { fieldOf, fieldsOf, holdsWork, memberOf, partOf, type Place } from './places.js'
import { type Draft, extendedBy, harmonised, isScalar, newValue } from './values.js'

/** What is taken away is what controllers most often miss, so that comes first. */
export const VERBS = ['unset', 'shorten', 'change', 'reorder', 'set', 'extend', 'behead', 'clear'] as const
type Verb = (typeof VERBS)[number]

export interface Move {
  readonly verb: Verb
  readonly place: Place
}

/** An object before and after an edit, and the paths that the edit is about. */
export interface Edit {
  readonly before: Fields
  readonly after: Fields
  readonly paths: readonly (readonly string[])[]
}

export function movesAt(place: Place): Move[] {
  const { isOptional, schema } = place
  const hasMembers = !isScalar(place) && memberOf(place) !== undefined
  const hasOnlyMembers = hasMembers && fieldsOf(place).length === 0
  const applies: Record<Verb, boolean> = {
    unset: isOptional,
    shorten: hasMembers,
    change: isScalar(place) || schema.enum !== undefined,
    reorder: schema.type === 'array',
    set: isOptional,
    extend: hasMembers,
    behead: hasOnlyMembers,
    clear: hasOnlyMembers || schema.nullable === true,
  }
  return VERBS.filter((verb) => applies[verb] && (verb === 'unset' || !holdsWork(place))).map((verb) => ({
    verb,
    place,
  }))
}

const partAt = (root: unknown, path: readonly string[]): unknown => path.reduce(partOf, root)

const membersOf = (container: unknown): [string, unknown][] => Object.entries(container as object)

const containerOf = (like: unknown, members: readonly [string, unknown][]): unknown =>
  Array.isArray(like) ? members.map(([, item]) => item) : Object.fromEntries(members)

/** What the place holds before and after the move. */
function sidesOf({ verb, place }: Move, present: unknown, draft: Draft): [unknown, unknown] | undefined {
  if (holdsWork(place) && present !== undefined && present !== false) return undefined
  if (holdsWork(place)) return [newValue(place, draft, present), present]
  const value = present ?? newValue(place, draft)
  if (value === undefined) return undefined
  if (verb === 'unset') return [value, undefined]
  if (verb === 'set') return [undefined, value]
  if (verb === 'change') return [value, newValue(place, draft, value) ?? value]
  if (verb === 'clear') return [value, place.schema.nullable ? null : containerOf(value, [])]
  if (!isContainer(value)) return undefined
  const longer = extendedBy(place, value, draft)
  const hasFields = fieldsOf(place).length > 0
  if (hasFields && longer === undefined) return undefined
  const isLong = !hasFields && membersOf(value).length > 1
  const long = longer === undefined || (isLong && draft.random() < 0.5) ? value : longer
  const members = membersOf(long)
  if (verb === 'reorder') return [long, containerOf(long, members.toReversed())]
  const short = containerOf(long, verb === 'behead' ? members.slice(1) : members.slice(0, -1))
  return verb === 'extend' ? [short, long] : [long, short]
}

const isTooShort = ({ schema }: Place, value: unknown): boolean =>
  isContainer(value) && membersOf(value).length < (schema.minItems ?? schema.minProperties ?? 0)

/** The places from the root's child down to this one. */
export const lineOf = (place: Place): Place[] => (place.parent ? [...lineOf(place.parent), place] : [])

/** A copy with the value at the path, which ends at the place; the same if nothing is there to hold it. */
function put(root: Fields, place: Place, path: readonly string[], value: unknown, draft: Draft): Fields {
  const { parent } = place
  const [above, key] = [path.slice(0, -1), path.at(-1) as string]
  const holder = partAt(root, above)
  if (!parent || !isContainer(holder) || jsonEqual(partOf(holder, key), value)) return root
  const replaced = (container: unknown, at: string, part: unknown): unknown => {
    if (Array.isArray(container)) return container.toSpliced(Number(at), 1, part)
    return part === undefined ? omit(container, [at]) : { ...(container as Fields), [at]: part }
  }
  const changed = replaced(holder, key, value)
  const settled = isFields(changed) ? harmonised(parent, changed, key, draft) : changed
  return above.reduceRight<unknown>(
    (part, at, depth) => replaced(partAt(root, above.slice(0, depth)), at, part),
    settled,
  ) as Fields
}

/** Adds a move to an edit. What must hold the place is added on both sides, so that it is not part of the edit. */
export function withMove(edit: Edit, move: Move, draft: Draft): Edit | undefined {
  let { before, after } = edit
  let path: string[] = []
  let { place } = move
  for (const step of lineOf(move.place)) {
    const holder = partAt(before, path)
    if (!isContainer(holder) || !step.parent) return undefined
    const key = step.keys.at(-1) ?? (pick(Object.keys(holder), draft.random) as string | undefined)
    if (key === undefined) return undefined
    // An entry's key says what its values should be.
    const parent = path.length > 0 ? place : step.parent
    place = Array.isArray(holder) ? (memberOf(parent) ?? step) : fieldOf(parent, key)
    path = [...path, key]
    const found = partOf(holder, key)
    const isHollow = isContainer(found) && Object.keys(found).length === 0 && fieldsOf(step).length === 0
    if (step === move.place || (found != null && !isHollow)) continue
    const holding = newValue(place, draft, found)
    before = put(before, place, path, holding, draft)
    after = put(after, place, path, holding, draft)
  }
  const sides = sidesOf({ ...move, place }, partAt(before, path), draft)
  if (!sides || jsonEqual(...sides) || sides.some((side) => isTooShort(place, side))) return undefined
  before = put(before, place, path, sides[0], draft)
  after = put(after, place, path, sides[1], draft)
  const holds = (at: readonly string[], [first, second]: readonly unknown[]): boolean =>
    jsonEqual(partAt(before, at), first) && jsonEqual(partAt(after, at), second)
  const isIntact =
    holds(path, sides) &&
    isContainer(partAt(after, path.slice(0, -1))) &&
    edit.paths.every((at) => holds(at, [partAt(edit.before, at), partAt(edit.after, at)]))
  return isIntact ? { before, after, paths: [...edit.paths, path] } : undefined
}

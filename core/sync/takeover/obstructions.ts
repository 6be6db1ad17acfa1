import type { RequestError } from '../../objects/errors/request.js'
import { type Fields, jsonEqual } from '../../objects/json/fields.js'
import type { KubeObject, ManagedFieldsEntry } from '../../objects/object.js'
import { isControllerEntry } from '../our-entries.js'
import { withoutPath, withPath } from '../fields/sets.js'
import type { FieldPath } from '../fields/steps.js'
import {
  ADOPTING_ANNOTATION,
  FIELD_MANAGER,
  OBJECT_ANNOTATION,
  OWNER_ANNOTATION,
  OWNER_LABEL,
  UID_ANNOTATION,
} from '../marks.js'
import type { ForeignField } from './merge.js'

const COMPLAINT =
  /([\w<][\w.<>-]*(?:\[[^\]]*\][\w.-]*)*): (?:(?:Invalid|Required|Duplicate|Unsupported) value|Forbidden|Not found|Too )/g

/** The allocator comes before validation, and answers with a 500 that names no field. */
export const repeatsNodePort = (message: string): boolean => message.includes('duplicate nodePort')

/** The keys and indices of each field that a refusal names. */
const blamedIn = (message: string): string[][] =>
  repeatsNodePort(message)
    ? [['spec', 'ports']]
    : [...message.matchAll(COMPLAINT)].map(([, path = '']) => path.match(/(?<=\[)[^\]]+|[^.[\]]+/g) ?? [])

export const NULL_COMPLAINT: RegExp = /\S+: Invalid value: "null"/g

/** The fields of which a refusal makes one complaint. */
export const blamedFor = (complaint: RegExp, message: string): string[][] =>
  blamedIn(message.match(complaint)?.join(' ') ?? '')

/** Whether validation refused a write for something that a removal might mend. A policy's denial is not. */
export const mayBeObstructed = ({ status, message }: RequestError): boolean =>
  (status === 422 || repeatsNodePort(message)) &&
  blamedIn(message).length > 0 &&
  !/field is immutable|denied (the )?request/.test(message)

const withParts = (field: ForeignField): ForeignField[] => [field, ...field.parts.flatMap(withParts)]

/**
 * In a custom resource, an apply that empties a list or map in which others have had a hand leaves a null, which
 * is then refused. Nothing is left in these fields, so they can go.
 */
export const emptiedIn = (fields: readonly ForeignField[], message: string): ForeignField[] =>
  blamedFor(NULL_COMPLAINT, message).flatMap((blamed) =>
    fields.flatMap(withParts).filter(({ position }) => jsonEqual(position, blamed)),
  )

const startsWith = (path: FieldPath, start: FieldPath): boolean => start.every((step, i) => path[i] === step)

/** What can be removed of these fields without touching those that are the member's own. */
export const sparing = (fields: readonly ForeignField[], spared: readonly FieldPath[]): ForeignField[] =>
  fields.flatMap((field) => {
    if (spared.some((path) => startsWith(field.path, path))) return []
    return spared.some((path) => startsWith(path, field.path)) ? sparing(field.parts, spared) : field
  })

/** How many steps lead from a blamed field up to what holds this one too. */
function distance({ position }: ForeignField, blamed: readonly string[]): number {
  const shared = blamed.findIndex((key, index) => position[index] !== key)
  return shared < 0 || shared === position.length ? 0 : blamed.length - shared
}

const MAX_SINGLE_SUSPECTS = 4

/**
 * The sets of fields whose removal is worth a trial: ever wider circles around what the server blamed, each
 * with its farthest field first. A wide set can fail for holding an immutable field, so narrower ones follow.
 */
export function suspectSets(fields: readonly ForeignField[], message: string): ForeignField[][] {
  const blamed = blamedIn(message)
  const ranked = fields
    .map((field) => ({ field, distance: Math.min(...blamed.map((path) => distance(field, path))) }))
    .sort((left, right) => right.distance - left.distance || +left.field.isManaged - +right.field.isManaged)
  const all = ranked.map(({ field }) => field)
  const starts = ranked.flatMap((each, index) => (each.distance === ranked[index - 1]?.distance ? [] : index))
  const sets = [
    ...starts.reverse().map((start) => all.slice(start)),
    all.filter(({ isManaged }) => isManaged),
    ...all
      .slice(-MAX_SINGLE_SUSPECTS)
      .reverse()
      .map((field) => [field]),
  ]
  const keyed = sets.map((set) => [set.map((field) => all.indexOf(field)).join(), set] as const)
  return [...new Map(keyed).values()].filter((set) => set.length > 0)
}

/** An adoption starts with its marks, so that no object is changed while it is somebody else's. */
function firstMarks({ metadata: { labels, annotations = {} } }: KubeObject): Fields {
  if (!Object.hasOwn(annotations, ADOPTING_ANNOTATION)) return {}
  const marks = [OWNER_ANNOTATION, OBJECT_ANNOTATION, UID_ANNOTATION, ADOPTING_ANNOTATION].map((key) => [
    key,
    annotations[key],
  ])
  return { labels: { [OWNER_LABEL]: labels?.[OWNER_LABEL] }, annotations: Object.fromEntries(marks) }
}

/**
 * A merge patch that makes these fields ours alone, and changes no value. The next apply lacks them, so the
 * server removes them in the very write that sets ours, and no invalid state lies between.
 */
export function seizurePatch(
  body: KubeObject,
  observed: KubeObject,
  fields: readonly ForeignField[],
): unknown {
  const entries = observed.metadata.managedFields ?? []
  const paths = fields.map(({ path }) => path)
  const ours: ManagedFieldsEntry = entries.find(isControllerEntry) ?? {
    manager: FIELD_MANAGER,
    operation: 'Apply',
    apiVersion: body.apiVersion,
    fieldsType: 'FieldsV1',
  }
  const others = entries.flatMap((entry) => {
    const fieldsV1 = paths.reduce((set, path) => set && withoutPath(set, path), entry.fieldsV1)
    return entry !== ours && fieldsV1 ? { ...entry, fieldsV1 } : []
  })
  const managedFields = [{ ...ours, fieldsV1: paths.reduce(withPath, ours.fieldsV1) }, ...others]
  const { uid, resourceVersion } = body.metadata
  return { metadata: { uid, resourceVersion, managedFields, ...firstMarks(body) } }
}

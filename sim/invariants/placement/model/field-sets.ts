// `managedFields`, read as the server writes it.

import { type Fields, isFields, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { parseJson } from '../../../../core/objects/json/json-text.js'
import type { KubeObject, ManagedFieldsEntry } from '../../../../core/objects/object.js'
import { OUR_MANAGER } from './marks.js'
import { contains, type Path, valueUnder } from './paths.js'

/** The members of a field set, each as its steps joined by line breaks. */
export function membersOf(set: unknown, prefix = ''): string[] {
  return Object.entries(isFields(set) ? set : {}).flatMap(([step, child]) => {
    if (step === '.') return [prefix]
    const member = prefix ? `${prefix}\n${step}` : step
    return Object.keys(child as object).length === 0 ? [member] : membersOf(child, member)
  })
}

/** The names of the lists whose items it knows by their values. */
export const setNamesIn = (set: unknown): string[] =>
  membersOf(set).flatMap((member) => /f:([^\n]*)\nv:/.exec(member)?.[1] ?? [])

const isOurApply = ({ manager, operation }: ManagedFieldsEntry): boolean =>
  manager === OUR_MANAGER && operation === 'Apply'

const entriesOf = (object: KubeObject | undefined): readonly ManagedFieldsEntry[] =>
  object?.metadata.managedFields ?? []

export const ourSetIn = (object: KubeObject | undefined): Fields | undefined =>
  entriesOf(object).find(isOurApply)?.fieldsV1

export const otherSetsIn = (object: KubeObject | undefined): unknown[] =>
  entriesOf(object).flatMap((entry) => (isOurApply(entry) ? [] : [entry.fieldsV1]))

/** The key or index under which a value has what a step names. */
export function keyOfStep(value: unknown, step: string): string | undefined {
  if (step.startsWith('f:')) return valueAt(value, step.slice(2)) === undefined ? undefined : step.slice(2)
  if (step === '.' || !Array.isArray(value)) return undefined
  const named = parseJson(step.slice(2))
  const index = value.findIndex((item) =>
    step.startsWith('k:') ? contains(item, named) : jsonEqual(item, named),
  )
  return index < 0 ? undefined : String(index)
}

/** The other managers of what the object has at this path, which may lead through lists. */
export function otherManagersAt(object: KubeObject, path: Path): string[] {
  const holds = (set: unknown, value: unknown, [key, ...rest]: Path): boolean =>
    key === undefined ||
    Object.entries(isFields(set) ? set : {}).some(
      ([step, child]) => keyOfStep(value, step) === key && holds(child, valueUnder(value, [key]), rest),
    )
  return entriesOf(object).flatMap((entry) =>
    entry.manager !== OUR_MANAGER && holds(entry.fieldsV1, object, path) ? (entry.manager ?? '') : [],
  )
}

/** What the object has for a member of a field set. */
export const valueOfMember = (object: unknown, member: string): unknown =>
  member.split('\n').reduce((value, step) => {
    const key = keyOfStep(value, step)
    return key === undefined ? undefined : valueUnder(value, [key])
  }, object)

export const describeMember = (member: string): string => member.replace(/(^|\n)f:/g, '/').replace(/\n/g, '/')

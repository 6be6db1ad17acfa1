import * as E from 'fp-ts/lib/Either.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { meetsRequirements, parseLabelSelector } from '../../../../core/objects/selectors.js'
import type { Collection } from '../../../../core/programs/wire.js'
import { quote } from '../../contract/field-error.js'
import type { KindDefinition } from '../../contract/kind-rules.js'
import { badRequest } from '../../contract/refusal.js'

export type Filter = (object: KubeObject) => boolean

/** A term runs to the next comma that no backslash escapes. */
const TERM = /(?:\\.?|[^,\\])+/gs

function unescaped(value: string): string {
  return value.replace(/\\.?|=/gs, (found) => {
    if (found === '=') throw badRequest('invalid field selector: unescaped character in value: 61')
    if (!/^\\[\\,=]$/.test(found))
      throw badRequest(`invalid field selector: invalid escape sequence: ${found}`)
    return found.slice(1)
  })
}

function readerOf({ rules, custom, served }: KindDefinition, field: string): (object: KubeObject) => string {
  if (field === 'metadata.name') return ({ metadata }) => metadata.name
  const hasNamespace = served.namespaced || !(custom || rules.selectableFields)
  if (field === 'metadata.namespace' && hasNamespace) return ({ metadata }) => metadata.namespace ?? ''
  const reader = rules.selectableFields?.get(field)
  if (reader) return reader
  throw badRequest(
    custom || rules.selectableFields
      ? `field label not supported: ${field}`
      : `${quote(field)} is not a known field selector: only "metadata.name", "metadata.namespace"`,
  )
}

function fieldFilters(definition: KindDefinition, selector: string): readonly Filter[] {
  return (selector.match(TERM) ?? []).flatMap((term): Filter[] => {
    const operator = /!=|==|=/.exec(term)
    if (!operator) throw badRequest(`invalid selector: '${selector}'; can't understand '${term}'`)
    const field = term.slice(0, operator.index)
    const value = unescaped(term.slice(operator.index + operator[0].length))
    if (field === '' && value === '') return []
    const read = readerOf(definition, field)
    const wantsEqual = operator[0] !== '!='
    return [(object) => (read(object) === value) === wantsEqual]
  })
}

/** Whether a field selector asks for one name, which a server reads as one key instead of a range. */
export const namesOneObject = (selector = ''): boolean =>
  (selector.match(TERM) ?? []).some((term) => /^metadata\.name==?[^=]/.test(term))

/** What a list or a watch selects, or undefined for everything. */
export function filterOf(definition: KindDefinition, collection: Collection): Filter | undefined {
  const filters: Filter[] = []
  if (collection.labelSelector) {
    const parsed = parseLabelSelector(collection.labelSelector)
    if (E.isLeft(parsed)) throw badRequest(`unable to parse requirement: ${parsed.left.message}`)
    if (parsed.right.length > 0)
      filters.push(({ metadata }) => meetsRequirements(parsed.right, metadata.labels))
  }
  if (collection.fieldSelector) filters.push(...fieldFilters(definition, collection.fieldSelector))
  return filters.length <= 1 ? filters[0] : (object) => filters.every((filter) => filter(object))
}

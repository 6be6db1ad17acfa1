import * as E from 'fp-ts/lib/Either.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { meetsRequirements, parseLabelSelector, type Selector } from '../../../../core/objects/selectors.js'
import type { Collection } from '../../../../core/programs/wire.js'
import { selectorOf } from '../../../../core/runtime/caches/query.js'
import { quote } from '../../contract/field-error.js'
import type { KindDefinition } from '../../contract/kind-rules.js'
import { badRequest } from '../../contract/refusal.js'
import { parseFieldSelector } from '../calls/field-selector.js'

export type Filter = (object: KubeObject) => boolean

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
  const terms = parseFieldSelector(selector)
  if (E.isLeft(terms)) throw badRequest(terms.left)
  return terms.right.map(({ field, value, wantsEqual }) => {
    const read = readerOf(definition, field)
    return (object) => (read(object) === value) === wantsEqual
  })
}

function parsedOrRefused(text: string): Selector {
  const parsed = parseLabelSelector(text)
  if (E.isLeft(parsed)) throw badRequest(`unable to parse requirement: ${parsed.left.message}`)
  return parsed.right
}

/** What a list or a watch selects, or undefined for everything. */
export function filterOf(definition: KindDefinition, collection: Collection): Filter | undefined {
  const filters: Filter[] = []
  if (collection.labelSelector) {
    const selector = selectorOf(collection.labelSelector) ?? parsedOrRefused(collection.labelSelector)
    if (selector.length > 0) filters.push(({ metadata }) => meetsRequirements(selector, metadata.labels))
  }
  if (collection.fieldSelector) filters.push(...fieldFilters(definition, collection.fieldSelector))
  return filters.length <= 1 ? filters[0] : (object) => filters.every((filter) => filter(object))
}

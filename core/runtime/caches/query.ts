import * as E from 'fp-ts/lib/Either.js'
import { compareText } from '../../objects/json/fields.js'
import type { KubeObject, ObjectMeta } from '../../objects/object.js'
import {
  meetsRequirements,
  parseLabelSelector,
  type Requirement,
  type Selector,
} from '../../objects/selectors.js'
import { Recent } from '../../programs/recent.js'

/** A set of objects of one kind. */
export interface Query {
  readonly namespace?: string
  readonly name?: string
  readonly selector: Selector
  readonly ownerUid?: string
}

const MAX_REMEMBERED_SELECTORS = 4_096
const MAX_REMEMBERED_LENGTH = 1_024

/** Reconciles, informers and watches repeat their selectors. */
const parsed = new Recent<Selector>(MAX_REMEMBERED_SELECTORS)

/** Undefined if the text is no label selector. */
export function selectorOf(text = ''): Selector | undefined {
  const known = parsed.get(text)
  if (known) return known
  const result = parseLabelSelector(text)
  if (E.isLeft(result)) return undefined
  if (text.length <= MAX_REMEMBERED_LENGTH) parsed.set(text, result.right)
  return result.right
}

export function requireSelector(caller: string, text: string | undefined): Selector {
  const selector = selectorOf(text)
  if (!selector) throw new TypeError(`${caller}: ${JSON.stringify(text)} is not a label selector`)
  return selector
}

const hasOwner = ({ ownerReferences }: ObjectMeta, ownerUid: string): boolean =>
  !!ownerReferences?.some(({ uid }) => uid === ownerUid)

/** As on the server, a namespace says nothing about a cluster-scoped object. */
export function matchesQuery(query: Query, { metadata }: KubeObject): boolean {
  return (
    (!query.namespace || !metadata.namespace || query.namespace === metadata.namespace) &&
    (query.name === undefined || query.name === metadata.name) &&
    (query.ownerUid === undefined || hasOwner(metadata, query.ownerUid)) &&
    meetsRequirements(query.selector, metadata.labels)
  )
}

function implies(given: Requirement, needed: Requirement): boolean {
  if (given.key !== needed.key) return false
  if (given.operator === 'Exists') return needed.operator === 'Exists'
  if (given.operator === 'In' && needed.operator === 'Exists') return true
  return given.operator === needed.operator && given.values.join() === needed.values.join()
}

function isImplied(needed: Requirement, selector: Selector): boolean {
  for (const given of selector) if (implies(given, needed)) return true
  return false
}

/** Whether every object of the inner set is sure to be in the outer one. */
export function covers(outer: Query, inner: Query): boolean {
  if (outer.namespace && outer.namespace !== inner.namespace) return false
  for (const needed of outer.selector) if (!isImplied(needed, inner.selector)) return false
  return true
}

/** The value that the label has in every match, for looking up an index. */
export const exactValueOf = ({ operator, values }: Requirement): string | undefined =>
  operator === 'In' && values.length === 1 ? values[0] : undefined

export const byNamespaceAndName = ({ metadata: a }: KubeObject, { metadata: b }: KubeObject): number =>
  compareText(a.namespace ?? '', b.namespace ?? '') || compareText(a.name, b.name)

import * as E from 'fp-ts/lib/Either.js'
import { requireShape } from '../objects/arguments.js'
import { own, valueAt } from '../objects/json/fields.js'
import { asWireJson } from '../objects/json/wire-value.js'
import { isNumeric } from '../objects/json/large-integer.js'
import { type KubeObject, groupOf, type ObjectLike, versionOf } from '../objects/object.js'
import type { Router } from './config.js'
import type { RoutingError } from '../objects/errors/routing.js'
import type { RoutingTable } from './table.js'

export interface GroupVersionKind {
  /** Empty for the core group. */
  readonly group: string
  readonly version: string
  readonly kind: string
}

/** Labels are text, so a number or a flag is compared as it is written. */
function routedValue({ field, label, value }: Router, object: KubeObject): string | undefined {
  const path = label === undefined ? (field ?? '').split('.') : ['metadata', 'labels', label]
  const found: unknown = value
    ? asWireJson(value(object), "routeForGVK: the router's value")
    : valueAt(asWireJson(object, 'routeForGVK: object'), ...path)
  return typeof found === 'string' || isNumeric(found) || typeof found === 'boolean'
    ? String(found)
    : undefined
}

function describeSource({ field, label }: Router): string {
  if (field !== undefined) return `field ${field}`
  return label === undefined ? 'value that its router computes' : `label ${label}`
}

/**
 * The cluster to write an object to: the first remote that serves its kind and matches it, or else
 * home if home serves the kind. The object may be left out for a kind that only home serves.
 */
export function routeForGVK(
  table: RoutingTable,
  gvk: GroupVersionKind,
  object?: ObjectLike,
): E.Either<RoutingError, string> {
  if (typeof (table as Partial<RoutingTable> | undefined)?.kinds?.get !== 'function')
    throw new TypeError('routeForGVK: table must be the `right` of what routingTable returns')
  requireShape('routeForGVK', 'gvk', gvk, 'an object')
  const kind = `${gvk.group ? `${gvk.group}/` : ''}${gvk.version}/${gvk.kind}`
  const routes = table.kinds.get(kind)
  if (routes === undefined) return E.left({ _tag: 'UnconfiguredKind', kind })
  const { remotes, router, isServedAtHome } = routes
  if (remotes.length === 0) return E.right(table.home)
  if (router === undefined) return E.left({ _tag: 'MissingRouter', kind })

  const { match, clusterLabel = '' } = router
  const value = object && !match ? routedValue(router, object as KubeObject) : undefined
  if (!object || (!match && value === undefined)) {
    return E.left({ _tag: 'MissingRoutedValue', kind, wanted: describeSource(router) })
  }
  const chosen = remotes.find((remote) =>
    match ? match(object as KubeObject, remote) : own(remote.labels, clusterLabel) === value,
  )
  if (chosen || isServedAtHome) return E.right(chosen?.name ?? table.home)
  return E.left({ _tag: 'NoMatchingCluster', kind, ...(value !== undefined && { value }) })
}

/** `routeForGVK` for an object's own kind. */
export function routeObject(table: RoutingTable, object: KubeObject): E.Either<RoutingError, string> {
  const { apiVersion, kind } = object
  return routeForGVK(table, { group: groupOf(apiVersion), version: versionOf(apiVersion), kind }, object)
}

interface EventRoute {
  readonly cluster: string
  /** Why the event goes home for want of a route, to be logged and counted. */
  readonly fallback?: RoutingError | { readonly _tag: 'MissingRegardingObject' }
}

/** An event goes where the object that it regards is written, and home when that cannot be told. */
export function routeEvent(table: RoutingTable, regarding: KubeObject | undefined): EventRoute {
  if (regarding === undefined) return { cluster: table.home, fallback: { _tag: 'MissingRegardingObject' } }
  const route = routeObject(table, regarding)
  return E.isRight(route) ? { cluster: route.right } : { cluster: table.home, fallback: route.left }
}

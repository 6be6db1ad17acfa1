import * as E from 'fp-ts/lib/Either.js'
import { deepFreeze, extended, valueAt } from '../../objects/json/fields.js'
import type { Kind, KubeObject } from '../../objects/object.js'
import { EVERY_KIND } from '../../programs/controller.js'
import type { RequestEffect } from '../../programs/effects.js'
import {
  type ApiResponse,
  isAbsence,
  isWrite,
  type ResourceRequest,
  succeeded,
  VERSION_READ,
} from '../../programs/wire.js'
import { byNamespaceAndName, matchesQuery, type Query, selectorOf } from '../caches/query.js'
import type { Cluster } from '../clusters/cluster.js'
import { listAll } from '../requests/paged-list.js'
import { gather } from './gather.js'

/** Without a selector, no cache may answer. */
type Filter = Partial<Pick<Query, 'selector' | 'ownerUid'>>
type Done<A> = (result: E.Either<ApiResponse, A>) => void

/** Answers a program's request from a synced cache where it may, and otherwise from the server. */
export function serve(cluster: Cluster, effect: RequestEffect, done: Done<unknown>): void {
  const { request, live } = effect
  if (request.verb === 'list') {
    const selector = live || request.fieldSelector ? undefined : selectorOf(request.labelSelector)
    return list(cluster, request, { selector, ownerUid: effect.ownerUid }, done)
  }
  if (request.verb === 'get' && !live && !request.subresource) {
    const cached = cluster.ofKind(request).get(request.namespace, request.name ?? '')
    if (cached) return done(E.right(cached.object))
  }
  if (request === VERSION_READ)
    return cluster.askVersion((response) =>
      done(succeeded(response) ? E.right(response.body) : E.left(response)),
    )
  cluster.connection.send(request, (response) => {
    if (!succeeded(response))
      return done(request.verb === 'get' && isAbsence(response) ? E.right(undefined) : E.left(response))
    const body = deepFreeze(response.body)
    const stored =
      request.verb !== 'discover' && request.verb !== 'delete' && isWrite(request) && !request.dryRun
    if (stored && valueAt(body, 'kind') === request.kind) cluster.ofKind(request).absorb(body as KubeObject)
    done(E.right(body))
  })
}

function list(cluster: Cluster, request: ResourceRequest, filter: Filter, done: Done<KubeObject[]>): void {
  if (request.kind === EVERY_KIND.kind) return listEveryKind(cluster, request, filter, done)
  const { selector, ownerUid } = filter
  const cached =
    selector && cluster.ofKind(request).select({ namespace: request.namespace, selector, ownerUid })
  if (cached) return done(E.right(cached))
  listAll(cluster.connection, request, (result) => {
    if (E.isLeft(result)) return done(result)
    cluster.ofKind(request).eachInformer((informer) => informer.noteServed())
    const owned = result.right.items.filter((item) => matchesQuery({ selector: [], ownerUid }, item))
    done(E.right(owned.sort(byNamespaceAndName)))
  })
}

function listEveryKind(
  cluster: Cluster,
  request: ResourceRequest,
  filter: Filter,
  done: Done<KubeObject[]>,
): void {
  gather<Kind, E.Either<ApiResponse, KubeObject[]>>(
    cluster.announcedKinds,
    (kind, finish) => list(cluster, extended(request, kind), filter, finish),
    (results) => {
      const found: KubeObject[] = []
      for (const result of results) {
        // A kind whose definition was deleted has no objects left.
        if (E.isLeft(result) && valueAt(result.left.body, 'reason') !== 'UnknownKind') return done(result)
        for (const item of E.isRight(result) ? result.right : []) {
          if (!request.namespace || item.metadata.namespace) found.push(item)
        }
      }
      done(E.right(found))
    },
  )
}

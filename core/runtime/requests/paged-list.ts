import * as E from 'fp-ts/lib/Either.js'
import { deepFreeze, extended, isFields, valueAt } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import type { Connection } from './connection.js'
import { type ApiResponse, failureResponse, type ResourceRequest, succeeded } from '../../programs/wire.js'

const PAGE_SIZE = 500

export interface Listing {
  readonly items: KubeObject[]
  readonly resourceVersion: string
}

const isItem = (item: unknown): item is KubeObject =>
  isFields(item) && typeof valueAt(item['metadata'], 'name') === 'string'

/** Reads every page. A failure on any page, or an answer that is no list, fails the whole. */
export function listAll(
  connection: Connection,
  request: ResourceRequest,
  done: (result: E.Either<ApiResponse, Listing>) => void,
): void {
  const { apiVersion, kind } = request
  const read = (page: ResourceRequest, items: KubeObject[]): void =>
    connection.send(page, (response) => {
      // The snapshot behind the pages was compacted; one unpaged answer cannot be.
      if (response.status === 410 && page.continue) return read(request, [])
      if (!succeeded(response)) return done(E.left(response))
      const found = valueAt(response.body, 'items')
      if (found !== null && !(Array.isArray(found) && found.every(isItem))) {
        return done(E.left(failureResponse(502, 'BadAnswer', 'the answer is not a list of objects')))
      }
      for (const item of found ?? [])
        items.push(deepFreeze(item.kind ? item : extended(item, { apiVersion, kind })))
      const token = valueAt(response.body, 'metadata', 'continue')
      if (typeof token === 'string' && token !== '') {
        return read({ ...page, resourceVersion: undefined, continue: token }, items)
      }
      done(
        E.right({
          items,
          resourceVersion: String(valueAt(response.body, 'metadata', 'resourceVersion') ?? ''),
        }),
      )
    })
  read(extended(request, { limit: PAGE_SIZE }), [])
}

import { itemsAt, valueAt } from '../../core/objects/json/fields.js'
import { describeRef, groupKind, identityOf, kindKey, type KubeObject } from '../../core/objects/object.js'
import { groupBy } from '../../core/objects/group-by.js'
import {
  type ApiRequest,
  type ApiResponse,
  failureResponse,
  isAbsence,
  type ResourceRequest,
  type ServedKind,
  type ServedKinds,
  succeeded,
} from '../../core/programs/wire.js'
import { matchesQuery, selectorOf } from '../../core/runtime/caches/query.js'
import { EVERY_KIND } from '../../core/programs/controller.js'

/** What applying some manifests would change on the hub. */
export interface HubEdit {
  /** As the hub would store them. */
  readonly objects: readonly KubeObject[]
  /** The kinds that their CRDs define. */
  readonly kinds: readonly ServedKind[]
}

const isUnknownKind = ({ body }: ApiResponse): boolean => valueAt(body, 'reason') === 'UnknownKind'

const unforeseeable = (message: string): ApiResponse => failureResponse(400, 'Unforeseeable', message)

/** Only the hub could convert it, and it does that for no object that it has not stored. */
const inOtherVersion = (object: KubeObject, { apiVersion }: ResourceRequest): ApiResponse =>
  unforeseeable(
    `${describeRef(object)} is written as ${object.apiVersion} and selected as ${apiVersion}; write it as ${apiVersion} to plan it`,
  )

function overlaidGet(
  edited: readonly KubeObject[],
  request: ResourceRequest,
  response: ApiResponse,
): ApiResponse {
  if (!succeeded(response) && !isAbsence(response)) return response
  const { name, namespace } = request
  const object = edited.find((each) => matchesQuery({ name, namespace, selector: [] }, each))
  if (!object) return response
  return object.apiVersion === request.apiVersion
    ? { status: 200, body: object }
    : inOtherVersion(object, request)
}

/** The edited objects leave every page, and join the first if they match. */
function overlaidList(
  edited: readonly KubeObject[],
  request: ResourceRequest,
  response: ApiResponse,
): ApiResponse {
  const { apiVersion, kind, namespace } = request
  const selector = selectorOf(request.labelSelector)
  if (!succeeded(response) || !selector || edited.length === 0) return response
  if (request.fieldSelector) return unforeseeable('a list by fields cannot be foreseen')
  const added = request.continue ? [] : edited.filter((each) => matchesQuery({ namespace, selector }, each))
  const stray = added.find((each) => each.apiVersion !== apiVersion)
  if (stray) return inOtherVersion(stray, request)
  const replaced = new Set(edited.map(identityOf))
  const kept = (itemsAt(response.body, 'items') as readonly KubeObject[]).filter(
    (item) => !item?.metadata || !replaced.has(identityOf({ ...item, apiVersion, kind })),
  )
  return { ...response, body: { ...(response.body as object), items: [...kept, ...added] } }
}

/** Turns the hub's answer to a read into the one that it would give after the edit. */
export function overlayOf({
  objects,
  kinds,
}: HubEdit): (request: ApiRequest, response: ApiResponse) => ApiResponse {
  const byKind = groupBy(objects, groupKind)
  const defined = new Map(kinds.map((each) => [kindKey(each), each]))
  return (request, response) => {
    if (request.verb === 'discover' && request.kind === EVERY_KIND.kind && succeeded(response)) {
      const served = response.body as ServedKinds
      return { ...response, body: { ...served, kinds: [...served.kinds, ...kinds] } }
    }
    const newKind = isUnknownKind(response) ? defined.get(kindKey(request)) : undefined
    if (request.verb === 'discover') return newKind ? { status: 200, body: newKind } : response
    const edited = byKind.get(groupKind(request)) ?? []
    if (request.verb === 'list')
      return overlaidList(edited, request, newKind ? { status: 200, body: { items: [] } } : response)
    return overlaidGet(edited, request, newKind ? failureResponse(404, 'NotFound', 'not found') : response)
  }
}

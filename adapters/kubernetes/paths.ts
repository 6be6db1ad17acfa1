import { isFields } from '../../core/objects/json/fields.js'
import { stringifyJson } from '../../core/objects/json/json-text.js'
import type {
  Collection,
  PatchType,
  ResourceRequest,
  ServedKind,
  WatchRequest,
} from '../../core/programs/wire.js'
import type { HttpRequest } from './http.js'

const METHODS = {
  get: 'GET',
  list: 'GET',
  create: 'POST',
  update: 'PUT',
  patch: 'PATCH',
  delete: 'DELETE',
  deleteCollection: 'DELETE',
} as const

const PATCH_TYPES: Readonly<Record<PatchType, string>> = {
  apply: 'application/apply-patch+yaml',
  merge: 'application/merge-patch+json',
  json: 'application/json-patch+json',
  strategic: 'application/strategic-merge-patch+json',
}

/** A server would read these as another path, however they are escaped. */
export const isSegment = (text: string | undefined): text is string =>
  !!text && text !== '.' && text !== '..' && !/[/%]/.test(text) && text.isWellFormed()

export const groupVersionPath = (apiVersion: string): string =>
  `${apiVersion.includes('/') ? '/apis' : '/api'}/${apiVersion.split('/').map(encodeURIComponent).join('/')}`

const namesObject = ({ verb, subresource }: ResourceRequest): boolean =>
  verb !== 'list' && verb !== 'deleteCollection' && (verb !== 'create' || !!subresource)

/** Why a request has no path. Sent all the same, a delete without a name would delete the collection. */
export function objectionTo(
  request: ResourceRequest | WatchRequest,
  { namespaced, plural, subresources }: ServedKind,
): string | undefined {
  const { namespace } = request
  if (namespaced && namespace && !isSegment(namespace))
    return `${JSON.stringify(namespace)} cannot be a namespace`
  if (!('verb' in request)) return undefined
  if (namespaced && !namespace && request.verb !== 'list') return `a ${request.kind} needs a namespace`
  if (namesObject(request) && !isSegment(request.name))
    return `${JSON.stringify(request.name ?? '')} cannot be a name`
  // Below a namespace, any other word is the collection of a kind.
  if (plural === 'namespaces' && request.subresource && !subresources.includes(request.subresource))
    return `a Namespace has no subresource ${JSON.stringify(request.subresource)}`
  return !request.subresource || isSegment(request.subresource) ? undefined : 'the subresource is not a name'
}

function pathOf(
  collection: Collection,
  served: ServedKind,
  rest: readonly (string | undefined)[],
  query: object,
): string {
  const scope = served.namespaced && collection.namespace ? ['namespaces', collection.namespace] : []
  const segments = [...scope, served.plural, ...rest].flatMap((each) =>
    each ? [encodeURIComponent(each)] : [],
  )
  const { labelSelector, fieldSelector } = collection
  const parameters = new URLSearchParams()
  for (const [key, value] of Object.entries({ labelSelector, fieldSelector, ...query })) {
    if (value !== undefined && value !== '') parameters.set(key, String(value))
  }
  return `${groupVersionPath(collection.apiVersion)}/${segments.join('/')}${parameters.size > 0 ? `?${parameters.toString()}` : ''}`
}

/** An apply is parsed as YAML, which refuses or folds some characters that JSON leaves bare. */
const encode = (body: unknown): string =>
  stringifyJson(body).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )

const WRITE_OPTIONS = ['fieldManager', 'fieldValidation'] as const
const READ_OPTIONS = ['limit', 'resourceVersion', 'resourceVersionMatch', 'continue'] as const

export function httpRequestOf(request: ResourceRequest, served: ServedKind): HttpRequest {
  const { verb, name, subresource, patchType = 'merge', dryRun } = request
  const method = METHODS[verb]
  const query = {
    ...Object.fromEntries([...WRITE_OPTIONS, ...READ_OPTIONS].map((option) => [option, request[option]])),
    force: patchType === 'apply' ? request.force : undefined,
    dryRun: dryRun ? 'All' : undefined,
  }
  // A delete that has a body takes its options from there alone.
  const body =
    method === 'DELETE' && dryRun && isFields(request.body)
      ? { ...request.body, dryRun: ['All'] }
      : request.body
  return {
    method,
    gzip: verb === 'list',
    path: pathOf(request, served, namesObject(request) ? [name, subresource] : [], query),
    ...(body !== undefined && {
      body: encode(body),
      contentType: verb === 'patch' ? PATCH_TYPES[patchType] : 'application/json',
    }),
  }
}

export function httpWatchOf(request: WatchRequest, served: ServedKind, timeoutSeconds: number): HttpRequest {
  const { resourceVersion, allowWatchBookmarks } = request
  return {
    method: 'GET',
    path: pathOf(request, served, [], { watch: true, resourceVersion, allowWatchBookmarks, timeoutSeconds }),
  }
}

import { extended } from '../../../core/objects/json/fields.js'
import { type ApiResponse, type ResourceRequest, succeeded } from '../../../core/programs/wire.js'
import { forbidden } from '../../../sim/apiserver/contract/field-error.js'
import {
  badRequest,
  checkOptions,
  methodNotAllowed,
  notModelled,
} from '../../../sim/apiserver/contract/refusal.js'
import { parseDeleteOptions, parseObject, parseYaml, readBytes } from '../bodies/body.js'
import { type Body, parseJsonBody } from '../bodies/json-body.js'
import { throughGate } from '../http/gate.js'
import { type HttpCall, send, sendJson, setAdvice } from '../http/http-call.js'
import { type Format, mediaTypeOf, negotiate } from '../http/negotiate.js'
import { deleteOptions, flagOf, listOptions, textOf, writeOptions } from '../http/parameters.js'
import type { Target } from '../../../sim/apiserver/discovery/paths.js'
import { viewOf } from './views.js'
import { serveWatch } from './watch.js'
import { PATCH_TYPES, unfitPatch } from '../../../sim/apiserver/requests/writes/edit.js'
import type { KubeObject } from '../../../core/objects/object.js'

type Verb = ResourceRequest['verb']
type Details = Partial<ResourceRequest> & Pick<Body, 'duplicates'>

const COLLECTION_VERBS = new Map<string, Verb>([
  ['GET', 'list'],
  ['POST', 'create'],
  ['DELETE', 'deleteCollection'],
])
const OBJECT_VERBS = new Map<string, Verb>([
  ['GET', 'get'],
  ['PUT', 'update'],
  ['PATCH', 'patch'],
  ['DELETE', 'delete'],
])
/** These are asked for with streams and upgrades, which must not be mistaken for a bad media type. */
const CONNECTIONS = ['attach', 'exec', 'log', 'portforward', 'proxy']

function verbOf(method: string, { name, subresource }: Target): Verb {
  const verb = (name === undefined ? COLLECTION_VERBS : OBJECT_VERBS).get(method)
  if (verb) return verb
  if (method === 'POST' && subresource) return 'create'
  throw methodNotAllowed()
}

async function patchDetails({ request, query }: HttpCall, { isCustom }: Target): Promise<Details> {
  const patchType = PATCH_TYPES.get(mediaTypeOf(request.headers['content-type'] ?? ''))
  // The server words the refusal, as it knows which types the kind takes.
  if (!patchType || (isCustom && patchType === 'strategic')) return { patchType }
  const bytes = await readBytes(request)
  const isApply = patchType === 'apply'
  const options = writeOptions('PatchOptions', query, isApply ? undefined : request.headers['user-agent'])
  const { value, duplicates } = isApply ? await parseYaml(bytes) : parseJsonBody(bytes)
  return extended(options, { patchType, force: flagOf(query, 'force'), body: value, duplicates })
}

async function detailsOf(call: HttpCall, target: Target, verb: Verb): Promise<Details> {
  const { request, query } = call
  if (verb === 'get') return { resourceVersion: textOf(query, 'resourceVersion') }
  if (verb === 'list') {
    const field = 'sendInitialEvents'
    if (query.has(field)) checkOptions('ListOptions', [forbidden(field, `${field} is forbidden for list`)])
    return listOptions(query)
  }
  if (verb === 'patch') return patchDetails(call, target)
  const bytes = await readBytes(request)
  if (verb === 'delete' || verb === 'deleteCollection') {
    const body = bytes.length > 0 ? await parseDeleteOptions(request, bytes) : deleteOptions(query)
    return { ...(verb === 'deleteCollection' && listOptions(query)), body }
  }
  const { value, duplicates } = await parseObject(request, bytes, target.isCustom)
  const kind = verb === 'create' ? 'CreateOptions' : 'UpdateOptions'
  return extended(writeOptions(kind, query, request.headers['user-agent']), { body: value, duplicates })
}

function duplicateWarnings({ duplicates = [], fieldValidation, patchType }: Details): readonly string[] {
  if (duplicates.length === 0 || fieldValidation === 'Ignore') return []
  const complaints = duplicates.map((path) => `duplicate field ${JSON.stringify(path)}`)
  if (fieldValidation !== 'Strict') return complaints
  const message = `strict decoding error: ${complaints.join(', ')}`
  throw !patchType || patchType === 'apply' ? badRequest(message) : unfitPatch(message)
}

async function sendAs(
  { encoding }: Format,
  { response, query }: HttpCall,
  answer: ApiResponse,
): Promise<void> {
  if (encoding === 'json') return sendJson(response, answer, flagOf(query, 'pretty') ? 2 : undefined)
  const { stringify } = await import('yaml')
  setAdvice(response, answer)
  const text = stringify(answer.body, { version: '1.1', aliasDuplicateObjects: false })
  send(response, answer.status, 'application/yaml', text)
}

/** Undefined if the client leaves while a webhook is being called. As on a real server, its write is then not made. */
function submit(call: HttpCall, request: ResourceRequest): Promise<ApiResponse | undefined> {
  const { server, time, identity, response, gate } = call
  if (gate?.send) return throughGate(call, gate.send, request)
  return new Promise((resolve) => {
    const cancel = time.run(() => server.submit(request, resolve, identity))
    response.once('close', () => {
      cancel()
      resolve(undefined)
    })
  })
}

/** Carries a request for objects to the cluster, and its answer back. */
export async function serveResource(call: HttpCall, target: Target): Promise<void> {
  const { request, query } = call
  const { served, namespace, name, subresource = '' } = target
  if (CONNECTIONS.includes(subresource) && served.subresources.includes(subresource)) {
    throw notModelled(`the subresource ${served.plural}/${subresource}`)
  }
  const verb = verbOf(request.method ?? '', target)
  if (target.isWatchPath && request.method !== 'GET') throw methodNotAllowed()
  if (target.isWatchPath || (verb === 'list' && flagOf(query, 'watch'))) return serveWatch(call, target)
  const isList = verb === 'list' || verb === 'deleteCollection'
  const partial = isList ? 'PartialObjectMetadataList' : 'PartialObjectMetadata'
  const format = negotiate(request.headers.accept, ['Table', partial], ['json', 'yaml'])
  const view = await viewOf(call, target, format)
  const details = await detailsOf(call, target, verb)
  const duplicates = duplicateWarnings(details)
  const { apiVersion, kind } = served
  const answer = await submit(
    call,
    extended(details, {
      verb,
      apiVersion,
      kind,
      namespace,
      name,
      subresource: target.subresource,
    }),
  )
  if (!answer) return
  const body = succeeded(answer) ? view(answer.body as KubeObject, isList) : answer.body
  return sendAs(format, call, extended(answer, { body, warnings: duplicates.concat(answer.warnings ?? []) }))
}

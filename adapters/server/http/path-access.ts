import type { Access } from '../../../sim/apiserver/contract/identity.js'
import { NAMESPACE_SUBRESOURCES } from '../../../sim/apiserver/discovery/paths.js'
import { selectedName } from '../../../sim/apiserver/requests/calls/request-access.js'
import type { HttpCall } from './http-call.js'
import { flagOf, textOf } from './parameters.js'

const VERBS = new Map([
  ['GET', 'get'],
  ['HEAD', 'get'],
  ['POST', 'create'],
  ['PUT', 'update'],
  ['PATCH', 'patch'],
  ['DELETE', 'delete'],
])
/** An older form of path, in which the verb follows the version. */
const PATH_VERBS = ['watch', 'proxy']

/** What a request asks, by its method and path alone: the resource need not exist. */
export function accessAt(method: string, { segments, query }: Pick<HttpCall, 'segments' | 'query'>): Access {
  const [root, second] = segments
  const rest = root === 'api' ? segments.slice(2) : root === 'apis' ? segments.slice(3) : []
  if (rest.length === 0) return { verb: method.toLowerCase(), path: `/${segments.join('/')}` }
  const pathVerb = PATH_VERBS.find((each) => each === rest[0])
  const parts = pathVerb ? rest.slice(1) : rest
  const namespace = parts[0] === 'namespaces' ? parts[1] : undefined
  const isWithin = namespace && parts[2] !== undefined && !NAMESPACE_SUBRESOURCES.includes(parts[2])
  const [resource, name, subresource] = isWithin ? parts.slice(2) : parts
  const verb = pathVerb ?? VERBS.get(method) ?? ''
  const access = { verb, group: root === 'apis' ? second : '', resource, subresource, namespace, name }
  if (name !== undefined || (verb !== 'get' && verb !== 'delete')) return access
  if (verb === 'delete') return { ...access, verb: 'deletecollection' }
  const selected = selectedName(textOf(query, 'fieldSelector'))
  return { ...access, verb: flagOf(query, 'watch') ? 'watch' : 'list', name: selected }
}

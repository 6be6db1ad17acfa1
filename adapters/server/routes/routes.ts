import { methodNotAllowed, noSuchResource, notModelled } from '../../../sim/apiserver/contract/refusal.js'
import { isBuiltInGroup, targetOf } from '../../../sim/apiserver/discovery/paths.js'
import { GIT_VERSION } from '../../../sim/apiserver/server.js'
import { passGate } from '../http/gate.js'
import { type HttpCall, send, sendJson, sendText } from '../http/http-call.js'
import { negotiate } from '../http/negotiate.js'
import { serveResource } from './resources.js'

const VERSION = {
  major: '1',
  minor: '34',
  emulationMajor: '1',
  emulationMinor: '34',
  minCompatibilityMajor: '1',
  minCompatibilityMinor: '33',
  gitVersion: GIT_VERSION,
  gitCommit: '',
  gitTreeState: '',
  buildDate: '',
  goVersion: '',
  compiler: '',
  platform: `${process.platform}/${process.arch}`,
}
const PROBES = ['healthz', 'livez', 'readyz']
const UNMODELLED_ROOTS = ['metrics', 'logs', 'debug', 'openid', '.well-known', 'flagz', 'statusz']
const PATHS = ['/api', '/apis', '/healthz', '/livez', '/openapi/v3', '/readyz', '/version']

/** A protobuf `Document` whose only field, the first, is `swagger`. */
const EMPTY_VERSION_2 = Buffer.from('\x0a\x032.0', 'latin1')

/**
 * kubectl gives up on a `List`, or on a kind that is not served yet, unless it can fetch OpenAPI 2.
 * A document that describes nothing makes it leave validation to the server.
 */
function serveVersion2({ request, response }: HttpCall): void {
  if (!request.headers.accept?.includes('protobuf')) throw notModelled('OpenAPI 2 (use /openapi/v3)')
  send(response, 200, 'application/com.github.proto-openapi.spec.v2.v1.0+protobuf', EMPTY_VERSION_2)
}

/** The real server has no Status for a path outside of its built-in groups. */
function notFound({ response, segments: [root, group = ''] }: HttpCall): void {
  if (root === 'api' || (root === 'apis' && isBuiltInGroup(group))) throw noSuchResource()
  sendText(response, 404, '404 page not found\n')
}

async function documentAt({ request, segments, server }: HttpCall): Promise<unknown> {
  const [root, ...rest] = segments
  if (root === undefined) return { paths: PATHS }
  if (root === 'version' && rest.length === 0) return VERSION
  if (root === 'openapi' && rest[0] === 'v3') {
    const { openApiDocument } = await import('../../../sim/apiserver/discovery/openapi.js')
    return openApiDocument(server, rest.slice(1).join('/'))
  }
  if (root === 'api' || root === 'apis') {
    const { discoveryDocument } = await import('../../../sim/apiserver/discovery/api-groups.js')
    return discoveryDocument(server, segments, request.headers.host)
  }
  if (UNMODELLED_ROOTS.includes(root)) throw notModelled(`the path /${root}`)
  return undefined
}

/** Answers a request, or throws a `Refusal`. What only some clients ask for is loaded when one does. */
export async function route(call: HttpCall): Promise<void> {
  const { request, response, segments, server } = call
  const [root = '', second] = segments
  const versionLength = root === 'api' ? 2 : root === 'apis' ? 3 : Infinity
  const isForObjects = segments.length > versionLength
  const target = isForObjects
    ? targetOf(server, segments.slice(1, versionLength).join('/'), segments.slice(versionLength))
    : undefined
  if (target) return serveResource(call, target)
  if (call.gate?.send) await passGate(call, call.gate.send)
  if (isForObjects) return notFound(call)
  if (PROBES.includes(root)) {
    if (second === undefined || second === 'ping') return sendText(response, 200, 'ok')
    throw notModelled(`the health check ${JSON.stringify(second)}`)
  }
  if (root === 'openapi' && second === 'v2') return serveVersion2(call)
  const body = await documentAt(call)
  if (body === undefined) return notFound(call)
  if (request.method !== 'GET' && request.method !== 'HEAD') throw methodNotAllowed()
  negotiate(request.headers.accept, [], ['json'])
  sendJson(response, { status: 200, body })
}

import { methodNotAllowed, notModelled } from '../../../sim/apiserver/contract/refusal.js'
import { type Exchange, sendJson, sendText } from '../http/http-call.js'
import { negotiate } from '../http/negotiate.js'
import { isBuiltInGroup, noSuchResource, targetOf } from '../../../sim/apiserver/discovery/paths.js'
import { serveResource } from './resources.js'

const VERSION = {
  major: '1',
  minor: '34',
  emulationMajor: '1',
  emulationMinor: '34',
  minCompatibilityMajor: '1',
  minCompatibilityMinor: '33',
  gitVersion: 'v1.34.0+fleetwright',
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

/** The real server has no Status for a path outside of its built-in groups. */
function notFound({ response, segments: [root, group = ''] }: Exchange): void {
  if (root === 'api' || (root === 'apis' && isBuiltInGroup(group))) throw noSuchResource()
  sendText(response, 404, '404 page not found\n')
}

async function documentAt(exchange: Exchange): Promise<unknown> {
  const [root, ...rest] = exchange.segments
  if (root === undefined) return { paths: PATHS }
  if (root === 'version' && rest.length === 0) return VERSION
  if (root === 'openapi' && rest[0] === 'v3') {
    return (await import('./openapi.js')).openApiDocument(exchange.server, rest.slice(1).join('/'))
  }
  if (root === 'api' || root === 'apis') return (await import('./discovery.js')).discoveryDocument(exchange)
  if (UNMODELLED_ROOTS.includes(root)) throw notModelled(`the path /${root}`)
  return undefined
}

/** Answers a request, or throws a `Refusal`. What only some clients ask for is loaded when one does. */
export async function route(exchange: Exchange): Promise<void> {
  const { request, response, segments, server } = exchange
  const [root = '', second] = segments
  const versionLength = root === 'api' ? 2 : root === 'apis' ? 3 : Infinity
  if (segments.length > versionLength) {
    const target = targetOf(server, segments.slice(1, versionLength).join('/'), segments.slice(versionLength))
    return target ? serveResource(exchange, target) : notFound(exchange)
  }
  if (PROBES.includes(root)) {
    if (second === undefined || second === 'ping') return sendText(response, 200, 'ok')
    throw notModelled(`the health check ${JSON.stringify(second)}`)
  }
  if (root === 'openapi' && second === 'v2') return (await import('./openapi.js')).serveVersion2(exchange)
  const body = await documentAt(exchange)
  if (body === undefined) return notFound(exchange)
  if (request.method !== 'GET' && request.method !== 'HEAD') throw methodNotAllowed()
  negotiate(request.headers.accept, [], ['json'])
  sendJson(response, { status: 200, body })
}

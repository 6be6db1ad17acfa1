import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import http from 'node:http'
import https from 'node:https'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { ClusterClient, DEFAULT_LIMITS } from '../../../adapters/kubernetes/cluster-client.js'
import { accessFromFile } from '../../../adapters/kubernetes/access/kubeconfig.js'

export const MAPS = { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'default' }
export const GET = { ...MAPS, verb: 'get', name: 'a' } as const
export const messageOf = (response) => response.body.message

export function reply(response, status, body, headers = {}) {
  response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body))
}
export const found = (_request, response) => reply(response, 200, { kind: 'ConfigMap' })
export const resources = (...rows) => ({
  kind: 'APIResourceList',
  resources: rows.map(([name, kind, namespaced = true]) => ({ name, kind, namespaced })),
})

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

/** Self-signed, so it is its own authority. */
export function certificate(name, address = '127.0.0.1') {
  const folder = scratchFolder()
  const flags = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -keyout key -out cert -subj /CN=${name} -addext subjectAltName=IP:${address}`
  execFileSync('openssl', flags.split(' '), { cwd: folder, stdio: 'ignore' })
  return { key: readFileSync(join(folder, 'key')), cert: readFileSync(join(folder, 'cert')) }
}

export async function listening(server) {
  const sockets = []
  server.on('connection', (socket) => sockets.push(socket))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.close()
    for (const socket of sockets) socket.destroy()
  })
  return { port: server.address().port, sockets }
}

/** Answers discovery of `v1` itself; `seen` has every other request. */
export async function mockServer(handle = found, tls = undefined) {
  const seen = []
  const listener = (request, response) => {
    if (request.url === '/api/v1')
      return reply(response, 200, resources(['configmaps', 'ConfigMap'], ['namespaces', 'Namespace', false]))
    seen.push(request)
    handle(request, response)
  }
  const server = tls ? https.createServer(tls, listener) : http.createServer(listener)
  const { port, sockets } = await listening(server)
  const cluster = {
    server: `${tls ? 'https' : 'http'}://127.0.0.1:${port}`,
    ...(tls && { 'certificate-authority-data': tls.cert.toString('base64') }),
  }
  return { cluster, port, sockets, seen }
}

export function writeKubeconfig(cluster, user = {}, folder = scratchFolder()) {
  const file = join(folder, 'kubeconfig')
  const contexts = [{ name: 'hub', context: { cluster: 'c', user: 'u' } }]
  writeFileSync(
    file,
    JSON.stringify({ clusters: [{ name: 'c', cluster }], users: [{ name: 'u', user }], contexts }),
  )
  return file
}

export function clientWith(access, limits = {}) {
  const client = new ClusterClient(access, { ...DEFAULT_LIMITS, ...limits })
  onTestFinished(() => client.close())
  return client
}

export const connect = async (cluster, { user = {}, folder = undefined, ...limits } = {}) =>
  clientWith(await accessFromFile(writeKubeconfig(cluster, user, folder), 'hub'), limits)

/** Gives a function that ages what the adapter has cached. */
export function movableClock() {
  const now = performance.now.bind(performance)
  let aheadMs = 0
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => now() + aheadMs)
  onTestFinished(() => spy.mockRestore())
  return (delayMs) => void (aheadMs += delayMs)
}

export const watched = (client, request = MAPS) =>
  new Promise<unknown[]>((resolve) => {
    const events = []
    client.watch(request, (event) => events.push(event) && event.type === 'END' && resolve(events))
  })

import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import http from 'node:http'
import https from 'node:https'
import net from 'node:net'
import { join } from 'node:path'
import { vi } from 'vitest'
import { listening, scratchFolder } from './mock-server.js'

/** Its first label is too long for a DNS query, so a client that skips the proxy can send nothing. */
export const HIDDEN_HOST = `${'x'.repeat(64)}.fleet.test`

const VARIABLES = ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY', 'ALL_PROXY']

/** Replaces this machine's own proxy variables. */
export function useProxyVariables(env) {
  for (const name of VARIABLES.flatMap((each) => [each, each.toLowerCase()])) vi.stubEnv(name, env[name])
}

/** A certificate for the alternative names, or without them an authority. With no issuer it signs itself. */
export function issued(name, { names = undefined, by = undefined } = {}) {
  const folder = scratchFolder()
  const flags = [
    `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -keyout key -out cert -subj /CN=${name}`,
    `-addext basicConstraints=critical,CA:${names ? 'FALSE' : 'TRUE'}`,
    ...(names ? [`-addext subjectAltName=${names}`] : []),
    ...(by ? [`-CA ${by.folder}/cert -CAkey ${by.folder}/key`] : []),
  ]
  execFileSync('openssl', flags.join(' ').split(' '), { cwd: folder, stdio: 'ignore' })
  return { folder, key: readFileSync(join(folder, 'key')), cert: readFileSync(join(folder, 'cert')) }
}

/** Whatever was asked for, a tunnel leads to the one loopback port. */
function joinTo(port, socket, greeting) {
  const onward = net.connect(port, '127.0.0.1', () => socket.write(greeting))
  socket.on('close', () => onward.destroy())
  socket.pipe(onward.on('error', () => socket.destroy())).pipe(socket)
}

/** `asked` has the target and login of each tunnel. */
export async function httpProxy(serverPort, tls = undefined) {
  const asked = []
  const proxy = (tls ? https.createServer(tls) : http.createServer()).on('connect', (request, socket) => {
    socket.on('error', () => socket.destroy())
    const { host, 'proxy-authorization': login } = request.headers
    asked.push({
      target: request.url,
      host,
      login: login && Buffer.from(login.slice(6), 'base64').toString(),
    })
    joinTo(serverPort, socket, 'HTTP/1.1 200 OK\r\n\r\n')
  })
  return { asked, address: `127.0.0.1:${(await listening(proxy)).port}` }
}

/** RFC 1928 and 1929. It admits only the given login, if there is one. */
export async function socksProxy(serverPort, wanted = undefined) {
  const asked = []
  async function serve(socket) {
    const answer = async (...bytes) => (socket.write(Buffer.from(bytes)), (await once(socket, 'data'))[0])
    await once(socket, 'data')
    let [message, login] = [await answer(5, wanted ? 2 : 0), undefined]
    if (wanted) {
      login = `${message.subarray(2, 2 + message[1])}:${message.subarray(3 + message[1])}`
      if (login !== wanted) return socket.end(Buffer.from([1, 1]))
      message = await answer(1, 0)
    }
    const host =
      message[3] === 3 ? message.subarray(5, -2).toString() : message.subarray(4, -2).toString('hex')
    asked.push({ host, port: message.readUInt16BE(message.length - 2), login })
    joinTo(serverPort, socket, Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]))
  }
  const proxy = net.createServer((socket) =>
    serve(socket.on('error', () => undefined)).catch(() => undefined),
  )
  return { asked, address: `127.0.0.1:${(await listening(proxy)).port}` }
}

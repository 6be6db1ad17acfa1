import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import http from 'node:http'
import net from 'node:net'
import { delimiter, join } from 'node:path'
import { KubeConfig } from '@kubernetes/client-node'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import {
  accessFromFile,
  accessFromPod,
  inContext,
} from '../../../../adapters/kubernetes/access/kubeconfig.js'
import {
  certificate,
  clientWith,
  connect,
  found,
  GET,
  listening,
  messageOf,
  mockServer,
  movableClock,
  reply,
  scratchFolder,
  writeKubeconfig,
} from '../mock-server.js'

afterEach(() => vi.unstubAllEnvs())

const SLOW = { timeout: 20_000 }
const many = (client) =>
  Promise.all(Array.from({ length: 8 }, async () => (await client.request(GET)).status))
const ALL_FOUND = Array(8).fill(200)
const admitting = (token) => (request, response) =>
  request.headers.authorization === `Bearer ${token()}`
    ? found(request, response)
    : reply(response, 401, { kind: 'Status' })

function plugin(script) {
  const folder = scratchFolder()
  writeFileSync(join(folder, 'plugin'), `#!/bin/sh\ncd "${folder}"\necho $$ >> runs\n${script}\n`, {
    mode: 0o700,
  })
  const runs = () =>
    existsSync(join(folder, 'runs'))
      ? readFileSync(join(folder, 'runs'), 'utf8').split('\n').filter(Boolean).map(Number)
      : []
  return {
    folder,
    runs,
    user: { exec: { apiVersion: 'client.authentication.k8s.io/v1', command: './plugin' } },
  }
}
const NUMBERED_TOKEN = `printf '{"status":{"token":"t%d","expirationTimestamp":"2999-01-01T00:00:00Z"}}' $(wc -l < runs)`

function isAlive(pid) {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

test('a token goes over one kept TLS connection, also across a refresh', async () => {
  const pass = movableClock()
  const server = await mockServer(
    admitting(() => 'one'),
    certificate('server'),
  )
  const client = await connect(server.cluster, { user: { token: 'one\n' } })
  for (let i = 0; i < 20; i++, pass(10_000)) expect((await client.request(GET)).status).toBe(200)
  expect(server.sockets).toHaveLength(1)
})

test('a rotated token file is read after a 401, and after a minute without one', async () => {
  const [pass, folder] = [movableClock(), scratchFolder()]
  let token
  const rotate = (next) => writeFileSync(join(folder, 'token'), `${(token = next)}\n`)
  const server = await mockServer(admitting(() => token))
  rotate('one')
  const client = await connect(server.cluster, { user: { tokenFile: 'token' }, folder })
  for (const [next, laterMs] of [
    ['one', 0],
    ['two', 2_000],
    ['three', 61_000],
  ]) {
    rotate(next)
    pass(laterMs)
    expect((await client.request(GET)).status).toBe(200)
  }
  expect(server.seen.map(({ headers }) => headers.authorization.slice(7))).toEqual([
    'one',
    'one',
    'two',
    'three',
  ])
})

test('a kubeconfig that is half written does not cut off a working client', async () => {
  const [pass, folder] = [movableClock(), scratchFolder()]
  const client = await connect((await mockServer()).cluster, { folder })
  await client.request(GET)
  writeFileSync(join(folder, 'kubeconfig'), '{"clusters": [')
  pass(61_000)
  expect((await client.request(GET)).status).toBe(200)
})

/** Like 2.x, which keeps one agent for each cluster and user. */
class AgentKeepingConfig extends KubeConfig {
  agentCache = new Map()
  createAgent(cluster, options) {
    if (!this.agentCache.has(cluster.name))
      this.agentCache.set(cluster.name, super.createAgent(cluster, options))
    return this.agentCache.get(cluster.name)
  }
}

function ownConfig(Config, file) {
  const config = new Config()
  config.loadFromFile(file)
  config.setCurrentContext('another')
  return config
}

test.each([
  ['a file', (file) => accessFromFile(file, 'hub')],
  ['a KubeConfig that keeps its agents', (file) => inContextOf(ownConfig(AgentKeepingConfig, file))],
])('rotated certificate files are used, from %s', async (_, accessOf) => {
  const [pass, folder] = [movableClock(), scratchFolder()]
  const identities = [certificate('old'), certificate('new')]
  const server = await mockServer(
    ({ socket }, response) => reply(response, 200, { kind: socket.getPeerCertificate().subject.CN }),
    { ...certificate('server'), requestCert: true, ca: identities.map(({ cert }) => cert) },
  )
  const client = clientWith(
    await accessOf(
      writeKubeconfig(server.cluster, { 'client-certificate': 'cert', 'client-key': 'key' }, folder),
    ),
  )
  const names = []
  for (const identity of identities) {
    for (const part of ['cert', 'key']) writeFileSync(join(folder, part), identity[part])
    names.push((await client.request(GET)).body.kind)
    pass(61_000)
  }
  expect(names).toEqual(['old', 'new'])
})

const inContextOf = (config) => () => inContext(config, 'hub')

test('a plugin beside the kubeconfig runs once for many requests, and once more after a 401', async () => {
  const pass = movableClock()
  const { runs, ...options } = plugin(`cat; echo "$KUBERNETES_EXEC_INFO" > info; ${NUMBERED_TOKEN}`)
  let token = 't1'
  const client = await connect((await mockServer(admitting(() => token))).cluster, options)
  expect(await many(client)).toEqual(ALL_FOUND)
  pass(61_000)
  expect(await many(client)).toEqual(ALL_FOUND)
  expect(runs()).toHaveLength(1)
  token = 't2'
  pass(2_000)
  expect(await many(client)).toEqual(ALL_FOUND)
  expect(runs()).toHaveLength(2)
  expect(JSON.parse(readFileSync(join(options.folder, 'info'), 'utf8'))).toEqual({
    apiVersion: 'client.authentication.k8s.io/v1',
    kind: 'ExecCredential',
    spec: { interactive: false },
  })
})

test.each([KubeConfig, AgentKeepingConfig])(
  "a user's own configuration is refreshed after a 401 and left unchanged (%#)",
  async (Config) => {
    const pass = movableClock()
    let token = 't1'
    const { cluster } = await mockServer(admitting(() => token))
    const file = writeKubeconfig(cluster, {
      exec: { command: join(plugin(NUMBERED_TOKEN).folder, 'plugin') },
    })
    const config = ownConfig(Config, file)
    const client = clientWith(inContextOf(config))
    expect(await many(client)).toEqual(ALL_FOUND)
    token = 't2'
    pass(2_000)
    expect(await many(client)).toEqual(ALL_FOUND)
    expect(config).toEqual(ownConfig(Config, file))
  },
)

test.each([
  ['echo SECRET; echo SECRET >&2; exit 3', 'ended with status 3'],
  ['echo SECRET', 'printed no credential'],
  [`echo '{"token":"SECRET"}'`, 'printed no credential'],
  [`echo '{"status":{}}'`, 'printed no credential'],
  ['echo null', 'printed no credential'],
  ['exec yes SECRET', 'printed too much'],
])('a plugin that does `%s` is reported without its output, and may recover', async (script, cause) => {
  const pass = movableClock()
  const { folder, user } = plugin(`if [ -e mended ]; then ${NUMBERED_TOKEN}; else ${script}; fi`)
  const server = await mockServer()
  const client = await connect(server.cluster, { folder, user })
  const response = await client.request(GET)
  expect([response.status, server.sockets.length]).toEqual([0, 0])
  expect(messageOf(response)).toContain(cause)
  expect(JSON.stringify(response)).not.toContain('SECRET')
  writeFileSync(join(folder, 'mended'), '')
  pass(2_000)
  expect((await client.request(GET)).status).toBe(200)
})

test.each([
  [{ exec: { command: './absent' } }, /absent" cannot be started: ENOENT/],
  [{ tokenFile: 'absent' }, /absent: ENOENT/],
  [{ token: 'SECRET\nSECRET' }, /ERR_INVALID_CHAR/],
  [{ 'client-key-data': btoa('SECRET'), 'client-certificate-data': btoa('SECRET') }, /ERR_OSSL/],
])('unusable credentials are named and not quoted (%#)', async (user, cause) => {
  const { cluster } = await mockServer(found, certificate('server'))
  const message = messageOf(await (await connect(cluster, { user })).request(GET))
  expect(message).toMatch(cause)
  expect(message).not.toContain('SECRET')
})

test.each(['its time is up', 'the client is closed'])(
  'a plugin that hangs is ended when %s',
  async (when) => {
    const { runs, ...options } = plugin('exec sleep 100')
    const closes = when.includes('closed')
    const client = await connect((await mockServer()).cluster, {
      ...options,
      requestTimeoutMs: closes ? 60_000 : 400,
    })
    const answer = client.request(GET)
    await expect.poll(runs, SLOW).toHaveLength(1)
    if (closes) client.close()
    expect(messageOf(await answer)).toContain(closes ? 'closed' : 'plugin has not finished')
    await expect.poll(() => isAlive(runs()[0]), SLOW).toBe(false)
  },
)

test('a write that stops being wanted while a plugin runs is not sent', async () => {
  const pass = movableClock()
  const { runs, ...options } = plugin(NUMBERED_TOKEN)
  const server = await mockServer(admitting(() => 't2'))
  const client = await connect(server.cluster, options)
  await client.request({ ...GET, verb: 'discover' })
  pass(2_000)
  expect((await client.sendOnce({ ...GET, verb: 'delete' }, () => runs().length < 2)).status).toBe(0)
  expect(server.seen.map(({ headers }) => headers.authorization)).toEqual(['Bearer t1'])
})

test('proxy-url is used with its password, over one kept tunnel', async () => {
  const server = await mockServer(found, certificate('server'))
  const tunnels = []
  const proxy = http.createServer().on('connect', ({ url, headers }, socket) => {
    socket.on('error', () => socket.destroy())
    if (headers['proxy-authorization'] !== `Basic ${btoa('me:right')}`)
      return socket.end('HTTP/1.1 407 No\r\n\r\n')
    tunnels.push(url)
    const onward = net.connect(server.port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'))
    socket.pipe(onward.on('error', () => socket.destroy())).pipe(socket)
  })
  const { port } = await listening(proxy)
  const through = (password) =>
    connect({ ...server.cluster, 'proxy-url': `http://me:${password}@127.0.0.1:${port}` })
  const client = await through('right')
  for (let i = 0; i < 5; i++) expect((await client.request(GET)).status).toBe(200)
  expect(messageOf(await (await through('SECRET')).request(GET))).toBe(
    'the proxy refused the tunnel with status 407',
  )
  expect([tunnels, server.sockets.length]).toEqual([[`127.0.0.1:${server.port}`], 1])
})

test.each(['1', '0'])('TLS is verified with NODE_TLS_REJECT_UNAUTHORIZED=%s', async (value) => {
  vi.stubEnv('NODE_TLS_REJECT_UNAUTHORIZED', value)
  const { server } = (await mockServer(found, certificate('server'))).cluster
  const misnamed = await mockServer(found, certificate('server', '127.0.0.2'))
  const answerOf = async (cluster) => (await connect(cluster)).request(GET)
  expect(messageOf(await answerOf({ server }))).toContain('SELF_SIGNED')
  expect(messageOf(await answerOf(misnamed.cluster))).toContain('ALTNAME_INVALID')
  expect(messageOf(await answerOf({ ...misnamed.cluster, 'proxy-url': server }))).toContain('SELF_SIGNED')
  expect((await answerOf({ server, 'insecure-skip-tls-verify': true })).status).toBe(200)
})

test('in a pod, the service account and its authority are used', async () => {
  const [root, tls] = [scratchFolder(), certificate('server')]
  const account = join(root, 'var/run/secrets/kubernetes.io/serviceaccount')
  mkdirSync(account, { recursive: true })
  writeFileSync(join(account, 'ca.crt'), tls.cert)
  writeFileSync(join(account, 'token'), 'pod\n')
  const load = KubeConfig.prototype.loadFromCluster
  const spy = vi.spyOn(KubeConfig.prototype, 'loadFromCluster').mockImplementation(function () {
    load.call(this, root)
  })
  onTestFinished(() => spy.mockRestore())
  vi.stubEnv('KUBERNETES_SERVICE_HOST', '')
  await expect(accessFromPod()).rejects.toThrow('this is not a pod')
  vi.stubEnv('KUBERNETES_SERVICE_HOST', '127.0.0.1')
  vi.stubEnv(
    'KUBERNETES_SERVICE_PORT',
    String(
      (
        await mockServer(
          admitting(() => 'pod'),
          tls,
        )
      ).port,
    ),
  )
  expect((await clientWith(await accessFromPod()).request(GET)).status).toBe(200)
})

test('faults in a kubeconfig are named without quoting it, and one file of a list may be missing', async () => {
  const file = writeKubeconfig((await mockServer()).cluster)
  await expect(accessFromFile(file, 'hug')).rejects.toThrow(/context "hug"/)
  await expect(accessFromFile(`${file}.absent`, 'hub')).rejects.toThrow('there is no such file')
  const client = clientWith(await accessFromFile(`${file}.absent${delimiter}${file}`, 'hub'))
  expect((await client.request(GET)).status).toBe(200)
  writeFileSync(file, 'users:\n- token: SECRET: [')
  await expect(accessFromFile(file, 'hub')).rejects.toThrow(/kubeconfig: it is not valid YAML at line 2$/)
})

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { rawClient } from './http-client.js'
import { findProgram } from './programs.js'
import { startRealServers } from './real-servers.js'

afterEach(() => void vi.unstubAllEnvs())

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  return folder
}

function isRunning(processId: number) {
  try {
    return process.kill(processId, 0)
  } catch {
    return false
  }
}

test('each server has its own objects and Service range, and is gone after stop', async () => {
  const { servers, kubeconfig, stop } = await startRealServers(['hub', 'eu'])
  onTestFinished(stop)
  const clients = servers.map(rawClient)
  for (const [index, client] of clients.entries()) {
    const body = { metadata: { name: 'web' }, spec: { ports: [{ port: 80 }] }, typo: 1 }
    expect(await client.request('POST', '/api/v1/namespaces/default/services', { body })).toMatchObject({
      status: 201,
      body: { spec: { clusterIP: expect.stringMatching(`^10\\.${96 + index}\\.`) } },
      warnings: ['299 - "unknown field \\"typo\\""'],
    })
  }
  const watch = clients[0]!.stream(
    '/api/v1/namespaces?watch=1&resourceVersion=0&fieldSelector=metadata.name=default',
  )
  expect((await watch.next()).value).toMatchObject({
    type: 'ADDED',
    object: { metadata: { name: 'default' } },
  })
  await watch.return()
  expect(JSON.parse(readFileSync(kubeconfig, 'utf8')).contexts).toMatchObject([
    { name: 'hub' },
    { name: 'eu' },
  ])
  await stop()
  for (const client of clients) await expect(client.request('GET', '/readyz')).rejects.toThrow()
  expect(existsSync(dirname(kubeconfig))).toBe(false)
})

test('a server that cannot start is reported with its log, and etcd is stopped', async () => {
  const folder = scratchFolder()
  const script = (name: string, body: string) =>
    writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 })
  script('etcd', `echo $$ > '${folder}/id'; exec sleep 100`)
  script('kube-apiserver', `until [ -s '${folder}/id' ]; do sleep 0.05; done; echo no such flag >&2; exit 3`)
  vi.stubEnv('KUBEBUILDER_ASSETS', folder)
  await expect(startRealServers(['hub'])).rejects.toThrow(
    'kube-apiserver-hub ended (exit status 3):\nno such flag',
  )
  expect(isRunning(Number(readFileSync(join(folder, 'id'), 'utf8')))).toBe(false)
})

test.each(['SIGKILL', 'SIGINT', 'SIGTERM', 'exit'] as const)(
  'nothing is left after %s of the owner',
  async (ending) => {
    const idFile = join(scratchFolder(), 'id')
    const source = `
    import { supervise } from '${new URL('supervisor.ts', import.meta.url).href}'
    const supervisor = supervise()
    supervisor.start('sleeper', 'sh', ['-c', 'echo $$ > "$0"; exec sleep 100', process.argv[1]])
    process.stdout.write(supervisor.folder)
    process.stdin.resume()`
    const owner = spawn(process.execPath, ['--import=tsx', '--input-type=module', '-e', source, idFile])
    const folder = String(await once(owner.stdout, 'data'))
    await expect.poll(() => readFileSync(idFile, 'utf8'), { timeout: 20_000 }).toMatch(/\d\n/)
    const processId = Number(readFileSync(idFile, 'utf8'))
    expect([isRunning(processId), existsSync(folder)]).toEqual([true, true])
    if (ending === 'exit') owner.stdin.end()
    else owner.kill(ending)
    await expect
      .poll(() => [isRunning(processId), existsSync(folder)], { timeout: 20_000 })
      .toEqual([false, false])
  },
)

test('a missing program is named, with the way to get it', () => {
  expect(() => findProgram('etcd', { PATH: scratchFolder() })).toThrow(
    'etcd is neither in KUBEBUILDER_ASSETS nor on PATH',
  )
})

test.each([[[]], [['a', 'a']], [['../a']]])('the names %j are refused', async (names) => {
  await expect(startRealServers(names)).rejects.toThrow('startRealServers: names')
})

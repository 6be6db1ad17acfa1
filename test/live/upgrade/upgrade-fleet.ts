import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { expect, onTestFinished, vi } from 'vitest'
import { parseAllDocuments } from 'yaml'
import { type Release, buildRelease } from '../../compatibility/release-build.js'
import { kubectlFor } from '../clients/kubectl.js'
import { startControllerManager } from '../servers/controller-manager.js'
import { untilServed } from '../servers/custom-kinds.js'
import { rawClient } from '../servers/http-client.js'
import { startRealServers } from '../servers/real-servers.js'

const HOME = 'fleetwright-system'
const TODAY = ['--import', 'tsx', fileURLToPath(new URL('../../../adapters/cli/main.ts', import.meta.url))]

const accountIn = (cluster: string) => (cluster === 'hub' ? 'fleetwright' : 'fleetwright-member')

interface UpgradeOptions {
  readonly release: Release
  readonly members: readonly string[]
  /** Those of kube-controller-manager's controllers that run on each member. With none, it is not started. */
  readonly memberControllers?: readonly string[]
  readonly hubControllers?: readonly string[]
  readonly admitsAccounts?: boolean
  /** The `--resources` to which the release's permissions are narrowed. */
  readonly resources?: string
}

/**
 * A hub and members on real servers, set up by a release's `manifests`. Its `start` and today's can be run in
 * turn, under the release's CRDs and permissions until `installToday`. Everything ends with the calling test.
 */
export async function upgradeFleet(options: UpgradeOptions) {
  const { release, members, memberControllers = [], hubControllers = [], admitsAccounts } = options
  const built = await buildRelease(release)
  onTestFinished(built.remove)
  const real = await startRealServers(['hub', ...members], {
    auditedUser: `system:serviceaccount:${HOME}:${accountIn('member')}`,
    admitsAccounts,
  })
  onTestFinished(real.stop)
  const clients = Object.fromEntries(real.servers.map((server) => [server.name, rawClient(server)]))
  onTestFinished(() => Object.values(clients).forEach((client) => client.close()))
  const kubeconfig = JSON.parse(readFileSync(real.kubeconfig, 'utf8'))

  function write(name: string, content: object) {
    const path = join(dirname(real.kubeconfig), name)
    writeFileSync(path, JSON.stringify(content), { mode: 0o600 })
    return path
  }

  const controllersIn = (cluster: string) => (cluster === 'hub' ? hubControllers : memberControllers)
  const managers = ['hub', ...members]
    .filter((cluster) => controllersIn(cluster).length > 0)
    .map((cluster) =>
      startControllerManager(write(`kubeconfig-${cluster}`, { ...kubeconfig, 'current-context': cluster }), [
        `--controllers=${controllersIn(cluster).join()}`,
      ]),
    )
  for (const manager of managers) onTestFinished(manager.stop)

  async function send(cluster: string, method: string, path: string, options = {}) {
    for (const manager of managers) manager.assertRunning()
    const { status, body } = await clients[cluster].request(method, path, options)
    expect(status, `${cluster}: ${method} ${path}: ${JSON.stringify(body)}`).toBeLessThan(300)
    return body
  }

  async function pathOf(cluster: string, { apiVersion, kind, metadata: { namespace, name } }) {
    const root = `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}`
    const { resources } = await send(cluster, 'GET', root)
    const plural = resources.find((each) => each.kind === kind && !each.name.includes('/')).name
    return `${root}${namespace ? `/namespaces/${namespace}` : ''}/${plural}/${name}`
  }

  const read = async (cluster: string, object) => send(cluster, 'GET', await pathOf(cluster, object))

  async function apply(cluster: string, body) {
    const path = `${await pathOf(cluster, body)}?fieldManager=user`
    const stored = await send(cluster, 'PATCH', path, { body, contentType: 'application/apply-patch+yaml' })
    if (body.kind === 'CustomResourceDefinition') await untilServed(clients[cluster], [stored])
    return stored
  }

  async function manifestsOf(command: readonly string[], name: string) {
    const narrowing = options.resources && command !== TODAY ? ['--resources', options.resources] : []
    const args = [...command, 'manifests', ...narrowing, ...(name === 'hub' ? [] : ['--member'])]
    return (await promisify(execFile)(process.execPath, args)).stdout
  }

  async function install(command: readonly string[], name: string) {
    for (const document of parseAllDocuments(await manifestsOf(command, name)))
      await apply(name, document.toJS())
  }

  /** The kubeconfig's entry for the account that is installed. */
  async function userIn({ name }) {
    const path = `/api/v1/namespaces/${HOME}/serviceaccounts/${accountIn(name)}/token`
    return { name, user: { token: (await send(name, 'POST', path, { body: { spec: {} } })).status.token } }
  }

  await Promise.all(real.servers.map(({ name }) => install([built.commandPath], name)))
  let users = await Promise.all(real.servers.map(userIn))
  const contexts = users.map(({ name }) => ({ name, context: { cluster: name, user: name } }))
  const configFor = (joined: readonly string[]) =>
    write('fleet.json', {
      version: 1,
      kubeconfig: write('accounts', { ...kubeconfig, users, contexts }),
      hub: { context: 'hub' },
      members: joined.map((context) => ({ context })),
      listen: '127.0.0.1:0',
    })

  /** Gives the function that stops the process, and checks that it ended well. */
  function start(command: readonly string[], joined = members) {
    const child = spawn(process.execPath, [...command, 'start', '--config', configFor(joined)], {
      env: { PATH: process.env['PATH'], KUBECONFIG: '/dev/null' },
    })
    const closed = once(child, 'close')
    let log = ''
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text))
    onTestFinished(({ task }) => {
      child.kill('SIGKILL')
      if (task.result?.state === 'fail') console.error(log)
    })
    return async () => {
      child.kill('SIGTERM')
      expect(await closed).toEqual([0, null])
    }
  }

  const until = <A>(check: () => Promise<A>) => vi.waitFor(check, { timeout: 90_000, interval: 100 })

  return {
    apply,
    read,
    until,
    send,
    /** As YAML, whose integers no parser has rounded. */
    readText: async (cluster: string, object) =>
      send(cluster, 'GET', await pathOf(cluster, object), { accept: 'application/yaml' }),
    installToday: () => Promise.all(real.servers.map(({ name }) => install(TODAY, name))),
    renewAccounts: async () => void (users = await Promise.all(real.servers.map(userIn))),
    /** Runs the real kubectl on the hub, as its administrator, with today's manifests as `-f`. */
    async kubectlWithManifests(command: string) {
      const file = join(dirname(real.kubeconfig), 'hub.yaml')
      writeFileSync(file, await manifestsOf(TODAY, 'hub'))
      const kubectl = kubectlFor(JSON.stringify({ ...kubeconfig, 'current-context': 'hub' }))
      return kubectl.run(`${command} -f ${file}`).finally(kubectl.remove)
    },
    exists: async (cluster: string, path: string) =>
      (await clients[cluster].request('GET', path)).status !== 404,
    startRelease: (joined = members) => start([built.commandPath], joined),
    startToday: () => start(TODAY),
    /** Every write that either `start` has sent to a member, even one that changed nothing. */
    memberWrites: () => Object.fromEntries(members.map((member) => [member, real.auditedWrites(member)])),
    /** Waits until the placement's present generation is synced. */
    untilSynced: (placement) =>
      until(async () => {
        const { metadata, status } = await read('hub', placement)
        expect(status?.conditions).toContainEqual(
          expect.objectContaining({
            type: 'Synced',
            status: 'True',
            observedGeneration: metadata.generation,
          }),
        )
      }),
  }
}

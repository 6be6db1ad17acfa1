import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { parse, parseAllDocuments } from 'yaml'
import { main } from '../../adapters/cli/program.js'
import { projectFiles } from '../../adapters/init/project-files.js'
import { findProgram } from './servers/programs.js'
import { type RealServers, startRealServers } from './servers/real-servers.js'
import { builtCommand } from '../built-package.js'

const PATIENCE = { timeout: 60_000, interval: 200 }
const ADDRESS_LINE = /^\{.*"url":.*\}$/m
const orders = {
  apiVersion: 'db.example.com/v1',
  kind: 'Database',
  metadata: { name: 'orders' },
  spec: { version: '17' },
}

let real: RealServers
let project: string

function write(path, text) {
  mkdirSync(dirname(join(project, path)), { recursive: true })
  writeFileSync(join(project, path), text)
}

beforeAll(async () => {
  real = await startRealServers(['hub'])
  project = join(dirname(real.kubeconfig), 'databases')
  const own = JSON.parse(readFileSync('package.json', 'utf8'))
  for (const [path, text] of projectFiles('databases', '.', own, 'vendor/fleetwright.tgz')) write(path, text)
})
afterAll(() => real?.stop())

async function fleetwright(...argv) {
  let output = ''
  const print = (text) => void (output += text)
  const status = await main(argv, {
    workingFolder: project,
    env: {},
    isTerminal: false,
    out: print,
    err: print,
  })
  return { status, output }
}

const kubectl = (line, input?) =>
  execFileSync(
    findProgram('kubectl'),
    [
      '--kubeconfig',
      real.kubeconfig,
      '--context',
      'hub',
      '--cache-dir',
      join(project, 'cache'),
      ...line.split(' '),
    ],
    { input, encoding: 'utf8', stdio: 'pipe' },
  )
const read = (what) => JSON.parse(kubectl(`get ${what} --ignore-not-found -o json`) || 'null')

test('the project of init runs on a real server, with no more rights than its manifests give', async () => {
  const { output: manifests } = await fleetwright('manifests', '--controller', 'src/main.ts')
  kubectl('apply --server-side --warnings-as-errors -f -', manifests)
  kubectl('wait crd/databases.db.example.com --for condition=Established')
  const account = 'system:serviceaccount:databases-system:databases-controller'
  await expect.poll(() => kubectl(`auth can-i list secrets --as ${account}`).trim(), PATIENCE).toBe('yes')
  expect(() => kubectl(`auth can-i list configmaps --as ${account}`)).toThrow()

  // The pod's configuration, with the account's token in a kubeconfig in place of the mounted one.
  const token = kubectl('create token databases-controller -n databases-system').trim()
  const { clusters } = JSON.parse(readFileSync(real.kubeconfig, 'utf8'))
  const contexts = [{ name: 'hub', context: { cluster: 'hub', user: 'pod' } }]
  write(
    'account',
    JSON.stringify({
      apiVersion: 'v1',
      kind: 'Config',
      clusters,
      contexts,
      users: [{ name: 'pod', user: { token } }],
    }),
  )
  const { data } = parseAllDocuments(manifests)
    .map((each) => each.toJS())
    .find(({ kind }) => kind === 'ConfigMap')
  const config = {
    ...parse(data['fleet.yaml']),
    hub: { context: 'hub' },
    kubeconfig: 'account',
    listen: '127.0.0.1:0',
  }

  // The guide's second controller too, for its finalizer.
  write(
    'backups.ts',
    `import { backups } from ${JSON.stringify(resolve('docs/examples/operator/src/backups/controller.ts'))}
    export const controllers = [backups]
    export const services = { createBucket: async () => 'b1', deleteBucket: (name) => console.log('deleted', name) }`,
  )
  write('pod.yaml', JSON.stringify({ ...config, controllers: [...config.controllers, 'backups'] }))
  const flags = ['--config', 'pod.yaml', '--controller', 'src/main.ts', '--controller', 'backups.ts']
  const paths = flags.map((each) => (each.startsWith('--') ? each : join(project, each)))
  const child = spawn(process.execPath, [builtCommand(), 'start', ...paths])
  onTestFinished(() => void child.kill('SIGKILL'))
  let log = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text))
  await expect.poll(() => log, PATIENCE).toMatch(ADDRESS_LINE)
  const { url } = JSON.parse(ADDRESS_LINE.exec(log)![0])

  kubectl('create -f -', JSON.stringify(orders))
  // The server holds the conditions to the schema of metav1.Condition.
  const ready = () => read('database/orders').status?.conditions[0]
  await expect
    .poll(ready, PATIENCE)
    .toMatchObject({ type: 'Ready', status: 'False', reason: 'Starting', message: '' })
  const { uid } = read('database/orders').metadata
  const secret = read('secret/orders-password')
  expect(secret.metadata.ownerReferences).toMatchObject([{ uid, controller: true }])
  expect(atob(secret.data.password)).toMatch(/^[a-z0-9]{32}$/)

  const status = { observedGeneration: 1, replicas: 1, readyReplicas: 1 }
  kubectl(`patch statefulset/orders --subresource status --type merge -p ${JSON.stringify({ status })}`)
  await expect.poll(ready, PATIENCE).toMatchObject({ status: 'True' })
  expect(await (await fetch(`${url}/metrics`)).text()).toContain('\ndatabase_passwords_total 1\n')
  expect(kubectl('get events --field-selector type=Warning -o name')).toBe('')

  const scenario = ['run', 'scenarios', '--controller', 'src/main.ts', '--kubeconfig', real.kubeconfig]
  const refused = await fleetwright(...scenario)
  expect(refused).toEqual({
    status: 2,
    output: expect.stringContaining(
      "Database default/orders is already in hub, and the scenario's controller",
    ),
  })

  await expect
    .poll(() => read('database/orders').metadata.annotations, PATIENCE)
    .toEqual({ 'db.example.com/bucket': 'b1' })
  kubectl('delete database/orders --timeout 60s')
  await expect.poll(() => log, PATIENCE).toContain('deleted b1')
  expect(log).not.toMatch(/forbidden|"level":"error"/i)
  child.kill('SIGKILL')
  await once(child, 'close')

  // A bare server has no garbage collector.
  kubectl('delete secret/orders-password statefulset/orders crd/databases.db.example.com')
  const { status: exit, output } = await fleetwright(...scenario)
  expect(exit, output).toBe(0)
})

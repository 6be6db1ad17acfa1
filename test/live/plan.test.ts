import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import * as E from 'fp-ts/lib/Either.js'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { main } from '../../adapters/cli/program.js'
import { start } from '../../adapters/index.js'
import { accessFromFile } from '../../adapters/kubernetes/access/kubeconfig.js'
import { ClusterClient } from '../../adapters/kubernetes/cluster-client.js'
import { rehearse } from '../../adapters/plan/rehearsal.js'
import { placementCrds } from '../../core/index.js'
import {
  app,
  asYaml,
  object,
  placement,
  secret,
  settings,
  web,
  widget,
  widgets,
} from '../adapters/plan/manifests.js'
import { findProgram } from './servers/programs.js'
import { type RealServers, startRealServers } from './servers/real-servers.js'

const PATIENCE = { timeout: 60_000, interval: 200 }
let real: RealServers
let hub, eu
const fileNamed = (name) => join(dirname(real.kubeconfig), name)

function kubectl(args, objects = []) {
  const flags = ['--kubeconfig', real.kubeconfig, '--context', 'hub', '--cache-dir', fileNamed('cache')]
  return execFileSync(findProgram('kubectl'), [...flags, ...args], { input: asYaml(objects), stdio: 'pipe' })
}

beforeAll(async () => {
  real = await startRealServers(['hub', 'eu'])
  ;[hub, eu] = await Promise.all(
    ['hub', 'eu'].map(async (name) => new ClusterClient(await accessFromFile(real.kubeconfig, name))),
  )
  const properties = { size: { type: 'integer', default: 1 }, colour: { type: 'string' } }
  kubectl(
    ['create', '-f', '-'],
    [object('v1', 'Namespace', 'fleetwright-system'), ...placementCrds, widgets(properties)],
  )
  kubectl(['wait', '--for=condition=Established', 'crd', '--all'])
  const config = {
    version: 1,
    kubeconfig: real.kubeconfig,
    hub: { context: 'hub' },
    members: [{ context: 'eu' }],
  }
  writeFileSync(fileNamed('fleet.yaml'), JSON.stringify(config))
})

afterAll(async () => {
  for (const client of [hub, eu]) client?.close()
  await real?.stop()
})

const named = (name, each) => ({ ...each, metadata: { ...each.metadata, name } })
const env = (...names) => ({ containers: [{ ...app, env: names.map((name) => ({ name, value: name })) }] })
const dns = (image) => ({
  containers: [{ ...app, image, ports: ['TCP', 'UDP'].map((protocol) => ({ containerPort: 53, protocol })) }],
})
const volume = (source) => ({ volumes: [{ name: 'data', ...source }] })
const service = (...ports) =>
  object('v1', 'Service', 'web', { spec: { ports: ports.map((port) => ({ name: `p${port}`, port })) } })
const EDITS = Object.entries({
  'dropped-key': [settings('', { a: '1', b: '2' }), settings('', { a: '3' })],
  'dropped-maps': [settings('', { a: '1' }, { labels: { a: 'b' }, annotations: { a: 'b' } }), settings('')],
  'string-data': [secret({ a: '1', b: '2' }), secret({ a: '3' })],
  'dropped-replicas': [web({}, { replicas: 5 }), web()],
  'null-replicas': [web({}, { replicas: 5 }), web({}, { replicas: null })],
  'dropped-container': [web({ containers: [{ ...app, name: 'side' }, app] }), web()],
  'edited-env': [web(env('A', 'B', 'C')), web(env('C', 'D', 'A'))],
  'reordered-env': [web(env('A', 'B')), web(env('B', 'A'))],
  'dropped-env': [web(env('A')), web()],
  'one-port-twice': [web(dns('dns:1')), web(dns('dns:2'))],
  strategy: [web(), web({}, { strategy: { type: 'Recreate' } })],
  volume: [web(volume({})), web(volume({ configMap: { name: 'a' } }))],
  ports: [service(80, 443), service(8080, 80)],
  custom: [widget({ size: 3, colour: 'red' }), widget({ colour: 'blue' })],
  same: [web(env('A')), web(env('A'))],
})

const content = ({ metadata: { name, labels, annotations }, ...rest }) => {
  const { 'kubectl.kubernetes.io/last-applied-configuration': _, ...others } = annotations ?? {}
  return { ...rest, name, labels, annotations: others }
}

test.each([
  ['client', []],
  ['server', ['--server-side']],
])('a rehearsal gives what kubectl then stores, %s-side', async (namespace, flags) => {
  // Server-side, these two meet a default that nobody owns, and are refused.
  const edits = EDITS.filter(([name]) => namespace === 'client' || !['strategy', 'volume'].includes(name))
  const [first, second] = [0, 1].map((i) => edits.map(([name, versions]) => named(name, versions[i])))
  const apply = (objects) => kubectl(['apply', '-n', namespace, '-f', '-', ...flags], objects)
  apply([object('v1', 'Namespace', namespace), ...first])
  kubectl(['annotate', '-n', namespace, 'configmaps', '--all', 'by=hand'])
  const rehearsal = await rehearse(
    (request) => hub.request(request),
    second.map((each) => ({ object: each })),
    { namespace },
  )
  if (E.isLeft(rehearsal)) throw new Error(JSON.stringify(rehearsal.left))
  apply(second)
  const { objects, applied } = rehearsal.right
  expect(applied.filter(({ action }) => action !== 'update').map(({ object }) => object.name)).toEqual([
    'same',
  ])
  for (const foreseen of objects) {
    const { apiVersion, kind, metadata } = foreseen
    const stored = await hub.request({ verb: 'get', apiVersion, kind, namespace, name: metadata.name })
    expect(content(foreseen)).toEqual(content(stored.body))
  }
})

test('the plan of some files is what happens once they are applied', async () => {
  const running = await start({ config: fileNamed('fleet.yaml'), listen: '127.0.0.1:0', log() {} })
  onTestFinished(() => running.stop())
  async function plan(objects, ...flags) {
    writeFileSync(fileNamed('next.yaml'), asYaml(objects))
    let text = ''
    const out = (more) => (text += more)
    const argv = [
      'plan',
      '--config',
      fileNamed('fleet.yaml'),
      '-f',
      fileNamed('next.yaml'),
      '-n',
      'shop',
      '--detailed-exitcode',
    ]
    return {
      status: await main([...argv, ...flags], {
        workingFolder: '.',
        env: {},
        isTerminal: false,
        out,
        err: out,
      }),
      text,
    }
  }
  const kinds = [settings(), secret(), web()]
  async function held() {
    const lists = await Promise.all(
      kinds.map(({ apiVersion, kind }) => eu.request({ verb: 'list', apiVersion, kind, namespace: 'shop' })),
    )
    return new Map(lists.flatMap(({ body }, i) => body.items.map((each) => [kinds[i].kind, each])))
  }
  const shop = object('v1', 'Namespace', 'shop')
  const rounds = [
    [shop, settings('a', { a: '1' }), web(env('A', 'B')), placement(kinds)],
    [shop, secret({ key: 'swordfish' }), web(env('B'), { replicas: 2 }), placement(kinds.slice(1))],
  ]
  let planned
  for (const objects of rounds) {
    const before = await held()
    planned = JSON.parse((await plan(objects, '--json')).text).members[0].changes.filter(
      ({ object }) => object.kind !== 'Namespace',
    )
    kubectl(['apply', '-n', 'shop', '-f', '-'], objects)
    await expect
      .poll(() => plan(objects), PATIENCE)
      .toEqual({ status: 0, text: expect.stringContaining('eu: no changes') })
    const after = await held()
    const happened = kinds.flatMap(({ kind }) => {
      const [old, next] = [before, after].map((each) => each.get(kind)?.metadata.resourceVersion)
      return old === next ? [] : `${!old ? 'create' : next ? 'update' : 'delete'} ${kind}`
    })
    expect(happened.length).toBeGreaterThan(1)
    expect(planned.map(({ action, object }) => `${action} ${object.kind}`).sort()).toEqual(happened.sort())
  }
  expect(planned.find(({ action }) => action === 'update').fields).toEqual([
    { path: 'spec.replicas', before: 1, after: 2 },
    { path: 'spec.template.spec.containers[name=app].env[name=A].name', before: 'A' },
    { path: 'spec.template.spec.containers[name=app].env[name=A].value', before: 'A' },
  ])
  expect((await held()).get('Deployment').spec).toMatchObject({ replicas: 2, template: { spec: env('B') } })

  // A real server quotes the whole patch when it meets an unknown field.
  const slip = await plan([{ ...secret({ key: 'hunter22' }), typo: true }])
  expect(slip).toEqual({
    status: 2,
    text: expect.stringMatching(/Secret shop\/db: the hub refuses it: unknown field "typo"\n$/),
  })
})

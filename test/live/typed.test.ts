import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import * as E from 'fp-ts/lib/Either.js'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { crdOf, defineResource, schema } from '../../core/index.js'
import * as builtIn from '../../core/kinds/index.js'
import { kindKey } from '../../core/objects/object.js'
import { simulate } from '../../sim/index.js'
import { kindRows } from '../../sim/apiserver/schema/kinds.generated.js'
import { parseManifests } from '../../core/documents/manifests.js'
import { complaintsAbout } from '../types/compile.js'
import { Database } from '../types/fixtures/database.js'
import { folderWith, printTypes } from '../types/printed.js'
import { untilServed } from './servers/custom-kinds.js'
import { type RawClient, rawClient } from './servers/http-client.js'
import { type RealServers, startRealServers } from './servers/real-servers.js'

const port = schema.object({ name: schema.string() }, { target: schema.intOrString({ default: 80 }) })
const Policy = defineResource({
  apiVersion: 'example.com/v1alpha1',
  kind: 'Policy',
  scope: 'Cluster',
  shortNames: ['pol'],
  categories: ['things'],
  description: 'Has a field of every sort.',
  spec: schema.object(
    {},
    {
      mode: schema.enum(['Fast', 'Safe'], {
        default: 'Safe',
        rules: [{ rule: 'self == oldSelf', message: 'is fixed' }],
      }),
      host: schema.string({ pattern: '^[a-z]+$', minLength: 1, maxLength: 9, description: 'Where.' }),
      share: schema.number({ minimum: 0, maximum: 0.5 }),
      on: schema.boolean({ default: false }),
      ports: schema.list(port, { keys: ['name'], maxItems: 4 }),
      zones: schema.list(schema.string(), { unique: true, default: [] }),
      labels: schema.map(schema.string(), { maxProperties: 2 }),
      extra: schema.unknown(),
      extras: schema.map(schema.list(schema.unknown())),
      nothing: schema.object({}),
    },
  ),
  status: schema.object({}, { conditions: schema.conditions() }),
  rules: [{ rule: "self.metadata.name != 'none'" }],
  columns: [{ name: 'Mode', type: 'string', jsonPath: '.spec.mode', priority: 1 }],
})
const Bare = defineResource({ apiVersion: 'example.com/v1', kind: 'Bare' })
const crds = [Database, Policy, Bare].map(crdOf)

let real: RealServers
let client: RawClient
const post = (path: string, body: unknown) =>
  client.request('POST', `${path}?fieldValidation=Strict`, { body })

beforeAll(async () => {
  real = await startRealServers(['hub'])
  client = rawClient(real.servers[0])
  for (const crd of crds) {
    const { status, body, warnings } = await post(
      '/apis/apiextensions.k8s.io/v1/customresourcedefinitions',
      crd,
    )
    expect([status, warnings], body.message).toEqual([201, []])
  }
  await untilServed(client, crds)
})

afterAll(async () => {
  client?.close()
  await real?.stop()
})

const POLICIES = '/apis/example.com/v1alpha1/policies'
const policy = (name: string, spec?: object) => ({ ...Policy, metadata: { name }, spec })

test('a real server defaults a defined resource as the simulator does, and enforces its rules', async () => {
  const fleet = simulate()
  fleet.apply(crds)
  const given = { ports: [{ name: 'a' }], extra: { a: [1] }, extras: { a: [{ b: 1 }] } }
  for (const [object, more] of [
    [policy('empty'), {}],
    [policy('full', given), { ...given, ports: [{ name: 'a', target: 80 }] }],
  ]) {
    const spec = { mode: 'Safe', on: false, zones: [], ...more }
    expect((await post(POLICIES, object)).body.spec).toEqual(spec)
    fleet.apply(object)
    expect(fleet.get(object).spec).toEqual(spec)
  }
  const wrong = [
    { mode: 'Slow' },
    { host: 'A' },
    { share: 1 },
    { zones: ['a', 'a'] },
    { ports: [{ name: 'a' }, { name: 'a' }] },
  ]
  for (const spec of wrong) expect((await post(POLICIES, policy('wrong', spec))).status).toBe(422)
  expect((await post(POLICIES, policy('none'))).status).toBe(422)
  const stored = (await client.request('GET', `${POLICIES}/empty`)).body
  const changed = await client.request('PUT', `${POLICIES}/empty`, {
    body: { ...stored, spec: { mode: 'Fast' } },
  })
  expect(changed.body.message).toContain('is fixed')
})

const manifestsIn = (folder: string) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.yaml'))
    .flatMap((name) => {
      const objects = parseManifests({ file: name, text: readFileSync(join(folder, name), 'utf8') })
      if (E.isLeft(objects)) throw new Error(`${name} cannot be read`)
      return objects.right
    })

/** What the compiler says to each object that is of one of the module's kinds, given that kind's type. */
function complaintsOfTyping(objects, kinds, specifier: string, files = {}) {
  const names = new Map(Object.entries(kinds).map(([name, kind]) => [kindKey(kind), name]))
  const typed = objects.filter((object) => names.has(kindKey(object)))
  expect(typed.length).toBeGreaterThan(0)
  const lines = typed.map(
    (object, i) => `export const o${i}: kinds.${names.get(kindKey(object))} = ${JSON.stringify(object)}`,
  )
  const all = { ...files, 'objects.ts': [`import type * as kinds from '${specifier}'`, ...lines].join('\n') }
  const folder = folderWith(all)
  return [...complaintsAbout(Object.keys(all).map((name) => join(folder, name))).values()]
}

test('each served kind is typed, and what the server gives has its type', async () => {
  expect(Object.values(builtIn).map(kindKey).sort()).toEqual(kindRows.map(kindKey).sort())
  const pathOf = ({ apiVersion, kind }, namespace?: string) => {
    const row = kindRows.find((each) => kindKey(each) === kindKey({ apiVersion, kind }))
    const place = namespace && row.namespaced ? `/namespaces/${namespace}` : ''
    return `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}${place}/${row.plural}`
  }
  const objects = []
  for (const object of manifestsIn(fileURLToPath(new URL('kinds/fixtures', import.meta.url)))) {
    const body = { ...object, metadata: { ...object.metadata, namespace: undefined } }
    if (!kindRows.some((row) => kindKey(row) === kindKey(object))) continue
    objects.push((await client.request('POST', `${pathOf(object, 'default')}?dryRun=All`, { body })).body)
  }
  for (const { apiVersion, kind } of kindRows.filter(({ verbs }) => verbs.includes('list'))) {
    const { items } = (await client.request('GET', pathOf({ apiVersion, kind }))).body
    objects.push(...items.map((item) => ({ apiVersion, kind, ...item })))
  }
  expect(complaintsOfTyping(objects, builtIn, 'fleetwright/kinds')).toEqual([])
})

const further = process.env['FLEETWRIGHT_MANIFESTS']

test("printed kinds take the examples of their CRDs: ours, and the Gateway API's if they are given", async () => {
  const ours = join(folderWith({ 'crds.json': JSON.stringify({ kind: 'List', items: crds }) }), 'crds.json')
  const { status, out } = await printTypes('.', ours, ...(further ? [join(further, 'gateway-api/crds')] : []))
  expect(status).toBe(0)
  const kinds = await import(join(folderWith({ 'kinds.ts': out }), 'kinds.ts'))
  const examples = [
    policy('a', { ports: [{ name: 'a', target: 'http' }] }),
    ...(further ? manifestsIn(join(further, 'gateway-api/valid')) : []),
  ]
  expect(complaintsOfTyping(examples, kinds, './kinds.js', { 'kinds.ts': out })).toEqual([])
})

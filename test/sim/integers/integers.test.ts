import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import {
  apply,
  computeClusterOperations,
  type Controller,
  exactInteger,
  get,
  parseJson,
  reportStatus,
  stringifyJson,
  update,
} from 'fleetwright'
import { readManifests } from 'fleetwright/node'
import { simulate } from 'fleetwright/sim'
import { expect, onTestFinished, test } from 'vitest'
import { main } from '../../../adapters/cli/program.js'
import { diffFields } from '../../../adapters/plan/field-diff.js'
import { scenarioYaml } from '../../../sim/fuzz/scenario-yaml.js'

const [ID, NEIGHBOUR] = [1234567890123456789n, 1234567890123456788n]
const here = (name: string) => join(import.meta.dirname, name)
const topic = (spec) => ({ apiVersion: 'example.com/v1', kind: 'Topic', metadata: { name: 'orders' }, spec })

async function run(workingFolder: string, ...args: string[]) {
  let output = ''
  const print = (text) => void (output += text)
  const status = await main(['run', ...args], {
    workingFolder,
    env: {},
    isTerminal: false,
    out: print,
    err: print,
  })
  return { status, output }
}

test('a placement carries, overrides and repairs every digit', async () => {
  expect(await run(import.meta.dirname, 'story.yaml')).toMatchObject({ status: 0 })
})

test('the neighbouring integer does not match, and each output shows both', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-integers-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const steps = [{ apply: here('topic.yaml') }, { expect: topic({ channel: exactInteger(NEIGHBOUR) }) }]
  writeFileSync(
    join(folder, 'a.yaml'),
    scenarioYaml({ version: 1, name: 'near', clusters: [{ name: 'hub' }], steps }),
  )
  const { status, output } = await run(folder, 'a.yaml', '--trace', 'trace', '--report', 'a.html')
  expect(status).toBe(1)
  expect(output).toMatch(new RegExp(`spec.channel\\s+- expected  ${NEIGHBOUR}\\s+\\+ actual    ${ID}`))
  expect((await run(folder, 'a.yaml', '--json')).output).toMatch(
    new RegExp(`"expected": ${NEIGHBOUR},\\s+"actual": ${ID}`),
  )
  expect(readFileSync(join(folder, 'trace'), 'utf8')).toContain(`"channel":${ID}`)
  expect(readFileSync(join(folder, 'a.html'), 'utf8')).toContain(`spec.channel: ${ID}`)
})

test('a controller keeps the digits through a clone, a BigInt and a status', () => {
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } }
  const versions = [{ name: 'v1', served: true, storage: true, subresources: { status: {} }, schema }]
  const [crd] = readManifests(here('topic.yaml'))
  const controller: Controller = {
    name: 'topics',
    watches: [{ apiVersion: 'example.com/v1', kind: 'Topic' }],
    *reconcile(target) {
      const read = yield* get(target)
      if (read?.metadata.name !== 'orders') return
      const next = structuredClone(read)
      next.metadata.labels = { seen: 'yes' }
      const stored = yield* update(next)
      yield* apply({
        ...topic({ channel: BigInt(String(read.spec.channel)) - 1n }),
        metadata: { name: 'before', namespace: 'default' },
      })
      yield* reportStatus(stored, {
        fields: { channel: read.spec.channel, cloned: next.spec.channel, last: NEIGHBOUR },
      })
    },
  }
  const fleet = simulate({ clusters: ['hub'], controllers: [controller] })
  fleet.apply([{ ...crd, spec: { ...crd.spec, versions } }, topic({ channel: ID })])
  fleet.expect({ ...topic({ channel: ID }), status: { channel: ID, cloned: ID, last: NEIGHBOUR } })
  fleet.expect({ ...topic({ channel: NEIGHBOUR }), metadata: { name: 'before' } })
  fleet.expectQuiet('5m')
  expect(stringifyJson(fleet.get(topic({})).spec)).toBe(`{"channel":${ID}}`)
  expect(() => fleet.expect(topic({ channel: NEIGHBOUR }))).toThrow(`${ID}`)
})

// Once another manager has written, kube-apiserver 1.34 holds one rounded step for both neighbours.
const ROUNDED = {
  'f:ids': { 'v:1234567890123456800': {} },
  'f:items': { 'k:{"id":1234567890123456800}': { '.': {}, 'f:id': {} } },
}
const both = { ids: [ID, NEIGHBOUR], items: [{ id: ID }, { id: NEIGHBOUR }] }

test.each([
  ['nothing', both, []],
  ['an item of a set', { ...both, ids: [ID] }, ['update']],
  ['an item of a keyed list', { ...both, items: [{ id: ID }] }, ['update']],
])('with keys that the server rounded, a copy that lost %s is judged rightly', (_, spec, expected) => {
  const operations = (...observed) =>
    computeClusterOperations({ owner: 'me', clusters: [{ name: 'a', desired: [topic(both)], observed }] })
      .operations
  const { metadata } = operations()[0].object
  const owned = (map) => Object.fromEntries(Object.keys(map).map((key) => [`f:${key}`, {}]))
  const marks = { 'f:labels': owned(metadata.labels), 'f:annotations': owned(metadata.annotations) }
  const managedFields = [
    { manager: 'fleetwright', operation: 'Apply', fieldsV1: { 'f:metadata': marks, 'f:spec': ROUNDED } },
  ]
  expect(
    operations({ ...topic(spec), metadata: { ...metadata, managedFields } }).map(({ type }) => type),
  ).toEqual(expected)
  const [before, after] = [spec, both].map((side) => parseJson(stringifyJson({ spec: side })))
  expect(diffFields(before, after, managedFields)).toHaveLength(expected.length)
})

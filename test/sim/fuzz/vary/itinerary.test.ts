import { describe, expect, test } from 'vitest'
import { definitionOf } from '../../../../core/objects/definition.js'
import { fuzz } from '../../../../sim/fuzz/fuzz.js'
import { Itinerary } from '../../../../sim/fuzz/vary/itinerary.js'
import { valuesUnder } from '../../../../sim/fuzz/vary/places.js'
import { subjectsOf } from '../../../../sim/fuzz/vary/subjects.js'

const text = { type: 'string' }
const object = (properties, more = {}) => ({ type: 'object', properties, ...more })
const intOrString = { 'x-kubernetes-int-or-string': true, anyOf: [{ type: 'integer' }, text] }
const kind = { apiVersion: 'example.com/v1', kind: 'App' }

function storyOf(schema, spec, others = []) {
  const crd = definitionOf(kind, 'Namespaced', { schema: { openAPIV3Schema: object({ spec: schema }) } })
  const steps = [{ apply: [crd, { ...kind, metadata: { name: 'web' }, spec }] }, { apply: others }]
  return { version: 1 as const, name: 'an app', controllers: [], clusters: [{ name: 'hub' }], steps }
}

/** For each turn, the specs from the scenario's own to the last. */
function journeysOf(count, schema, spec, others?) {
  const subjects = subjectsOf('App.example.com', storyOf(schema, spec, others), [])
  const itinerary = new Itinerary('App.example.com', subjects, 1)
  return Array.from({ length: count }, (_, turn) => [
    spec,
    ...itinerary.at(turn).specs.map((each) => each.spec),
  ])
}

const under = (spec, path) => valuesUnder(spec, path.split('.')).filter((value) => value !== undefined)
const secret = (name) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name } })

describe('the edits of a rich schema', () => {
  const schema = object(
    {
      image: text,
      replicas: { type: 'integer', minimum: 0, maximum: 2 ** 31 - 1 },
      shards: { type: 'integer', minimum: 100, exclusiveMinimum: true, multipleOf: 50 },
      ratio: { type: 'number', minimum: 0, maximum: 1, exclusiveMinimum: true, exclusiveMaximum: true },
      tier: { ...text, enum: ['gold', 'silver'], default: 'gold' },
      code: { ...text, pattern: '^[A-Z]{2}-\\d{3}$' },
      token: { ...text, minLength: 12, maxLength: 12 },
      expires: { ...text, format: 'date-time' },
      note: { ...text, nullable: true },
      volume: text,
      paused: { type: 'boolean' },
      secretName: text,
      maxUnavailable: intOrString,
      limits: { type: 'object', additionalProperties: intOrString },
      settings: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
      source: object({ git: text, oci: text }, { oneOf: [{ required: ['git'] }, { required: ['oci'] }] }),
      store: object(
        {
          type: { ...text, enum: ['S3', 'GCS'] },
          s3: object({ bucket: text }),
          gcs: object({ bucket: text }),
        },
        { required: ['type'] },
      ),
      ports: {
        type: 'array',
        maxItems: 2,
        'x-kubernetes-list-type': 'map',
        'x-kubernetes-list-map-keys': ['port'],
        items: object({ port: { type: 'integer' }, name: text }, { required: ['port'] }),
      },
    },
    { required: ['image'] },
  )
  const base = { image: 'web:1.4', volume: '5Gi', settings: { cache: { size: 10 } } }
  const journeys = journeysOf(40, schema, base, [secret('first'), secret('second')])
  const specs = journeys.flat()
  const seenAt = (path) => [...new Set(specs.flatMap((spec) => under(spec, path)))]

  test('set and then unset each optional field in the first few histories', () => {
    const fields = Object.keys(schema.properties).filter((key) => !['image', 'paused'].includes(key))
    const isUnset = (path) =>
      journeys.slice(0, 8).some((each) => under(each.at(-2), path).length > under(each.at(-1), path).length)
    const nested = ['source.git', 'source.oci', 'store.s3.bucket', 'store.gcs.bucket', 'ports.*.name']
    expect([...fields, ...nested].filter((path) => !isUnset(path))).toEqual([])
  })

  test.each([
    ['image', /^web:1\.\d+$/],
    ['replicas', /^\d$/],
    ['shards', /^[1-4][05]0$/],
    ['ratio', /^0\.\d+$/],
    ['code', /^[A-Z]{2}-\d{3}$/],
    ['token', /^[a-z]{12}$/],
    ['expires', /^20\d\d-.*Z$/],
    ['volume', /^\dGi$/],
    ['secretName', /^(first|second)$/],
    ['maxUnavailable', /^(\d|\d+%)$/],
    ['limits.memory', /^\d+[MG]i$/],
    ['settings.cache.size', /^\d\d?$/],
    ['ports.*.port', /^\d{4}$/],
    ['ports.*.name', /^[a-z]+$/],
  ])('give %s several values like %s', (path, pattern) => {
    expect(seenAt(path).length).toBeGreaterThan(1)
    for (const value of seenAt(path)) expect(String(value)).toMatch(pattern)
  })

  test('try null, keep a union whole, and never end paused', () => {
    expect(seenAt('note')).toContain(null)
    for (const { type, ...member } of seenAt('store'))
      expect(Object.keys(member)).toEqual([type.toLowerCase()])
    expect(journeys.filter((each) => each.at(-1).paused)).toEqual([])
  })
})

test("a part of a pod keeps to a pod's rules, which the schema does not show", () => {
  const fields = { key: text, effect: text, tolerationSeconds: { type: 'integer' } }
  const journeys = journeysOf(12, object({ tolerations: { type: 'array', items: object(fields) } }), {})
  const tolerations = journeys.flat().flatMap((spec) => spec.tolerations ?? [])
  expect(tolerations.filter(({ key }) => !key)).toEqual([])
  const timed = tolerations.filter(({ tolerationSeconds }) => tolerationSeconds)
  expect(new Set(timed.map(({ effect }) => effect))).toEqual(new Set(['NoExecute']))
})

test('CEL rules hold: an immutable field stays, and fields that exclude each other change places', () => {
  const rules = (rule) => ({ 'x-kubernetes-validations': [{ rule }] })
  const fields = { region: { ...text, ...rules('self == oldSelf') }, git: text, oci: text }
  const schema = object(fields, { required: ['region'], ...rules('has(self.git) != has(self.oci)') })
  const journeys = journeysOf(10, schema, { region: 'eu', git: 'a' })
  const shapes = journeys.flat().map(({ region, ...rest }) => [region, ...Object.keys(rest)].join())
  expect(new Set(shapes)).toEqual(new Set(['eu,git', 'eu,oci']))
})

test('a switch that holds work back is turned on and then off', () => {
  const [journey] = journeysOf(1, object({ paused: { type: 'boolean' } }), {})
  expect(journey).toEqual([{}, { paused: true }, {}])
})

test("an object's last field is unset too, which an apply cannot do", () => {
  const schema = object({ note: text })
  expect(journeysOf(1, schema, { note: 'a' })).toEqual([[{ note: 'a' }, {}]])
  const scenario = storyOf(schema, { note: 'a' }, [secret('first')])
  const invariants = [
    { name: 'keeps-note', afterWrite: ({ before, after }) => !before?.spec?.note || !!after.spec.note },
  ]
  const [finding] = fuzz({ scenario, vary: 'App', invariants, runs: 1 }).findings
  expect(finding?.scenario.steps.at(-1)).toMatchObject({ patch: { spec: { note: null } } })
})

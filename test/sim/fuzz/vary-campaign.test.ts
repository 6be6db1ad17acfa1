import { describe, expect, test } from 'vitest'
import { apply, type Controller, defineResource, get, ownedBy, schema } from '../../../core/index.js'
import { fuzz, planOf } from '../../../sim/fuzz/fuzz.js'
import { runScenario } from '../../../sim/scenario/run.js'

const Site = defineResource({
  apiVersion: 'example.com/v1',
  kind: 'Site',
  spec: schema.object(
    { title: schema.string() },
    { banner: schema.string(), hosts: schema.list(schema.string()), theme: schema.string() },
  ),
})
const identity = { apiVersion: 'example.com/v1', kind: 'Site', metadata: { name: 'shop' } }
const site = { ...identity, spec: { title: 'shop', theme: 'dark' } }
const config = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { namespace: 'default', name: 'shop' } }

/** `keep` gives what it wrongly takes over from its earlier output. */
const controller = (keep: (old, spec) => object = () => ({})): Controller => ({
  name: 'sites',
  watches: [Site],
  *reconcile(target) {
    const found = yield* get({ ...target, ...Site })
    if (!found) return
    const old = (yield* get(config, { live: true }))?.data
    const spec = { ...found.spec, ...(old && keep({ ...old, hosts: JSON.parse(old.hosts) }, found.spec)) }
    yield* apply(ownedBy(found, { ...config, data: { ...spec, hosts: JSON.stringify(spec.hosts ?? []) } }))
  },
})
const fixed = controller()
const story = (fields = {}) => ({
  version: 1 as const,
  name: 'a site comes and goes',
  controllers: ['sites'],
  clusters: [{ name: 'hub' }],
  steps: [
    { apply: site },
    { expect: { ...config, data: { title: 'shop' } } },
    { delete: identity },
    { expectAbsent: config },
  ],
  ...fields,
})
const vary = (each, fields?, runs = 6) =>
  fuzz({ controllers: [each], scenario: story(fields), vary: 'Site', runs })

const neverUnset = (old, spec) => ({ banner: spec.banner ?? old.banner })
const keepsTheme = (old) => ({ theme: old.theme })

describe('varying a kind', () => {
  test.each([
    ['a field that is never unset', 'banner', neverUnset],
    [
      'a list that only grows',
      'hosts',
      (old, { hosts }) => ({ hosts: hosts && [...new Set([...hosts, ...old.hosts])] }),
    ],
    [
      'an order that depends on the past',
      'hosts',
      (old, { hosts = [] }) => ({
        hosts: [...new Set([...old.hosts.filter((each) => hosts.includes(each)), ...hosts])],
      }),
    ],
  ])('finds %s, as a short scenario that the fix passes', (_, field, keep) => {
    const [finding] = vary(controller(keep)).findings
    expect(finding?.invariant).toBe('ends-as-created')
    expect(finding?.failure.differences.map(({ path }) => path)).toEqual([['data', field]])
    expect(finding?.scenario.steps).toHaveLength(2)
    expect(runScenario(finding.yaml, { controllers: [controller(keep)] }).failure).toEqual(
      expect.objectContaining({ invariant: 'ends-as-created', message: finding.message }),
    )
    expect(runScenario(finding.yaml, { controllers: [fixed] }).passed).toBe(true)
  })

  test('finds nothing in a sound controller, and adds faults only to later histories', () => {
    expect(vary(fixed, {}, 3).faults).toEqual({})
    const { findings, faults } = vary(fixed, {}, 24)
    expect(findings).toEqual([])
    expect(faults).not.toEqual({})
  })

  test.each([
    { mayDiffer: [{ kind: 'ConfigMap', paths: ['/data/theme'] }] },
    { neverVary: [{ kind: 'Site', paths: ['/spec/theme'] }] },
  ])('exempts by %j, also while it shrinks', (exemptions) => {
    expect(vary(controller(keepsTheme), exemptions).findings).toEqual([])
    const both = controller((old, spec) => ({ ...keepsTheme(old), ...neverUnset(old, spec) }))
    const [finding] = vary(both, exemptions).findings
    expect(finding?.scenario).toMatchObject(exemptions)
    expect(runScenario(finding.yaml, { controllers: [controller(keepsTheme)] }).passed).toBe(true)
  })

  test('makes the same history whichever others were asked for', () => {
    const campaign = () => planOf({ controllers: [fixed], vary: 'Site' }, { scenario: loaded }).campaign
    const loaded = story({ steps: [{ apply: [site] }] })
    const all = Array.from(
      { length: 20 },
      (
        (each) => (_, index) =>
          each.history(index)
      )(campaign()),
    )
    const other = campaign()
    for (const index of [19, 3, 12]) expect(other.history(index)).toEqual(all[index])
  })
})

describe('a kind that cannot be varied', () => {
  const crd = (group, kind, properties) => ({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${kind.toLowerCase()}s.${group}` },
    spec: {
      group,
      scope: 'Cluster',
      names: { kind, plural: `${kind.toLowerCase()}s` },
      versions: [
        {
          name: 'v1',
          served: true,
          storage: true,
          schema: { openAPIV3Schema: { type: 'object', properties } },
        },
      ],
    },
  })
  const only = { type: 'object', required: ['on'], properties: { on: { type: 'string', enum: ['yes'] } } }
  const objects = [
    crd('other.example', 'Site', {}),
    crd('example.com', 'Flag', { status: { type: 'object' } }),
    crd('example.com', 'Lock', { spec: only }),
    { ...identity, kind: 'Flag' },
    { ...identity, kind: 'Lock', spec: { on: 'yes' } },
    site,
  ]
  objects[2].spec.versions[0].schema.openAPIV3Schema.required = ['spec']
  test.each([
    ['Flg', /applies no CRD for it.*did you mean "Flag"/],
    ['Site', /ambiguous; write Site.other.example or Site.example.com/],
    ['Deployment', /built-in kind/],
    ['deployments.apps', /built-in kind/],
    ['other.example/Site', /Site.other.example: the scenario applies no object/],
    ['flags', /its schema has no field to vary/],
    ['Lock', /no edit of Lock shop was found/],
    ['Site.example.com', /neverVary leaves no field/, [{ paths: ['/spec'] }]],
    ['sites.example.com', /no field to vary at \/spec\/them$/, [{ kind: 'Site', paths: ['/spec/them'] }]],
    [[], /vary: the list is empty/],
  ])('%j is refused', (kind, message, neverVary = undefined) => {
    const scenario = story({ steps: [{ apply: objects }], neverVary })
    expect(() => fuzz({ controllers: [fixed], scenario, vary: kind })).toThrow(message)
  })

  test('needs a scenario', () => {
    expect(() => fuzz({ vary: 'Site' })).toThrow('vary needs a scenario')
  })
})

import { apply, get, placementController, remove } from 'fleetwright'
import { fuzz } from 'fleetwright/fuzz'
import { runScenario, simulate } from 'fleetwright/sim'
import { describe, expect, test } from 'vitest'

const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' }
const map = (name) => ({ ...CONFIG_MAP, metadata: { namespace: 'default', name } })
const controllerOf = (reconcile) => ({
  name: 'mine',
  watches: [{ ...CONFIG_MAP, namespace: 'default' }],
  reconcile,
})

describe('simulate({ invariants })', () => {
  const throwing = controllerOf(function* slip(target) {
    if (yield* get(target)) throw new Error('a slip')
  })
  const settled = (options) => () => {
    const fleet = simulate({ controllers: [throwing], ...options })
    fleet.apply(map('a'))
    fleet.settle()
  }

  test('checks nothing by default', () => expect(settled({})).not.toThrow())

  test('checks a built-in one by name, and shows where the controller threw', () =>
    expect(settled({ invariants: ['does-not-throw'] })).toThrow(
      /does-not-throw is broken[^]*a slip\n +at .*slip .*own-controllers\.test\.ts:\d+/,
    ))

  test.each(['afterWrite', 'atRest'])('asks %s of an object', (check) => {
    const ask = (...given) => (given.at(-1).get(map('a')) ? 'a is there' : undefined)
    expect(settled({ invariants: [{ name: 'no-a', [check]: ask }] })).toThrow(/no-a is broken.*\na is there/)
  })

  test('shows where a check threw', () =>
    expect(settled({ invariants: [{ name: 'slips', atRest: (fleet) => fleet.nothing.here }] })).toThrow(
      /slips is broken.*\n.*\n +at .*own-controllers\.test\.ts:\d+/,
    ))

  test.each([
    ['does-not-trow', 'did you mean "does-not-throw"'],
    ['ends-the-same', 'needs runScenario or fuzz'],
    [{ name: 'empty' }, 'needs afterWrite'],
  ])('refuses %j', (invariant, cause) => expect(settled({ invariants: [invariant] })).toThrow(cause))
})

test("a server's warning is logged once", () => {
  const sloppy = controllerOf(function* ({ name }) {
    const spec = {
      ports: [{ port: 80 }],
      type: 'ExternalName',
      externalName: 'a.example',
      externalIPs: ['192.0.2.1'],
    }
    yield* apply({ apiVersion: 'v1', kind: 'Service', metadata: { namespace: 'default', name }, spec })
  })
  const fleet = simulate({ controllers: [sloppy] })
  fleet.apply([map('a'), map('b')])
  fleet.settle()
  expect(
    fleet.logs().filter(({ message }) => /hub warns about apply Service.*externalIPs/.test(message)),
  ).toHaveLength(1)
})

describe('the placement invariants under fuzz', () => {
  const lazy = { ...placementController, *reconcile() {} }
  const meddler = {
    name: 'meddler',
    watches: [{ ...CONFIG_MAP, clusters: 'members', labelSelector: 'junk' }],
    reconcile: (target) => remove(target),
  }
  const junk = { ...CONFIG_MAP, metadata: { name: 'junk', labels: { junk: 'yes' } } }
  const story = (controllers) => ({
    version: 1,
    name: 'junk is swept',
    controllers,
    clusters: [{ name: 'hub' }, { name: 'eu' }],
    steps: [{ cluster: 'eu', apply: junk }, { wait: '1s' }],
  })

  test.each([[[lazy]], [[lazy, meddler]]])(
    'come with the generators for a loaded placement: %#',
    (controllers) => {
      const [finding] = fuzz({ controllers, runs: 5 }).findings
      expect(finding.scenario.invariants).toContain('members-converge')
      expect(runScenario(finding.yaml, { controllers }).failure?.invariant).toBe(finding.invariant)
    },
  )

  test("judge the placement controller's writes, and no other's", () => {
    const beside = fuzz({ controllers: [meddler], scenario: story(['placement', 'meddler']), runs: 2 })
    expect(beside.findings).toEqual([])
    const controllers = [{ ...meddler, name: 'placement' }, controllerOf(function* () {})]
    const [finding] = fuzz({ controllers, scenario: story(['placement', 'mine']), runs: 2 }).findings
    expect(finding.invariant).toBe('foreign-untouched')
  })
})

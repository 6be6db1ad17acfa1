import { describe, expect, test } from 'vitest'
import { apply, type Controller, create, get } from '../../../core/index.js'
import { investigate, playHistory } from '../../../sim/fuzz/campaign.js'
import { runCampaign } from '../../../sim/fuzz/fuzz.js'
import { scenarioCampaign } from '../../../sim/fuzz/scenario-campaign.js'
import { runScenario } from '../../../sim/scenario/run.js'

const object = (kind, name, fields = {}) => ({
  apiVersion: 'v1',
  kind,
  metadata: { namespace: 'default', name },
  ...fields,
})
const order = { ...object('ConfigMap', 'order'), metadata: { name: 'order', labels: { order: 'yes' } } }
const [first, second] = [object('ConfigMap', 'first'), object('ConfigMap', 'second')]

const controller = (work): Controller => ({
  name: 'orders',
  watches: [{ apiVersion: 'v1', kind: 'ConfigMap', labelSelector: 'order=yes' }],
  *reconcile(target) {
    if (yield* get(target)) yield* work()
  },
})
const unsafe = controller(function* () {
  if (yield* get(first)) return
  yield* create(first)
  yield* create(second)
})
const safe = controller(function* () {
  for (const each of [first, second]) if (!(yield* get(each))) yield* create(each)
})

const story = (steps, fields = {}) => ({
  version: 1 as const,
  name: 'an order is filled',
  controllers: ['orders'],
  clusters: [{ name: 'hub' }],
  steps,
  ...fields,
})
const filled = story([{ apply: [order] }, { expect: second }, { expectQuiet: '10s' }])
const campaignOf = (scenario, each) => scenarioCampaign({ scenario }, { controllers: [each] })
const compare = (each, steps) =>
  runScenario(story(steps, { invariants: ['ends-the-same'] }), { controllers: [each] })
const crashing = [{ crash: { afterWrites: 1 } }, { apply: order }, { wait: '1s' }]

describe('a campaign on a scenario', () => {
  test('first crashes after each write, also of those that follow the last step', () => {
    const campaign = campaignOf(story([{ apply: [order] }]), safe)
    expect(campaign.minimumRuns).toBe(2)
    for (const index of [0, 1]) {
      expect(campaign.history(index).steps[0]).toEqual({ crash: { afterWrites: index + 1 } })
      expect(playHistory(campaign, index).faults).toEqual({ crash: 1 })
    }
  })

  test('finds a write that a crash skips, as a short scenario that fails by itself', () => {
    const finding = investigate(campaignOf(filled, unsafe), 0)
    expect(finding.invariant).toBe('ends-the-same')
    expect(finding.message).toContain('ConfigMap default/second in hub is missing')
    expect(finding.scenario.steps.length).toBeLessThanOrEqual(3)
    expect(runScenario(finding.yaml, { controllers: [unsafe] }).failure?.invariant).toBe('ends-the-same')
    expect(runScenario(finding.yaml, { controllers: [safe] }).passed).toBe(true)
  })

  test('restarts on a stale cache where the story rests, before it adds faults at random', () => {
    const campaign = campaignOf(filled, safe)
    // Two writes and one edit come first.
    const added = [3, 4].map((index) => campaign.history(index).steps.slice(3, -1))
    const restart = [{ staleReads: '45s' }, { crash: 'now' }, { wait: '1s' }, { staleReads: '0s' }]
    expect(added).toEqual([restart, [...restart, { crash: 'now' }]])
    expect(playHistory(campaign, 4).faults).toMatchObject({ crash: 2, staleReads: 2 })
  })

  test('finds nothing in a controller that is safe, with every fault but webhooks', () => {
    const { findings, faults } = runCampaign(campaignOf(filled, safe), 60, 1)
    expect(findings).toEqual([])
    expect(Object.keys(faults).join(' ')).toBe(
      'crash delayRequests expireWatches failRequests heal lagWatch partition pause staleReads',
    )
  })

  test('refuses a scenario that fails as it is', () => {
    expect(() => campaignOf(story([{ expect: second }]), safe)).toThrow(/must pass as it is[^]*step 1 failed/)
  })
})

describe('ends-the-same', () => {
  test('is checked only where it is named', () => {
    expect(runScenario(story(crashing), { controllers: [unsafe] }).passed).toBe(true)
    expect(compare(unsafe, crashing).passed).toBe(false)
  })

  test('shows the fields that differ, without Secret values', () => {
    const halfDone = controller(function* () {
      if (yield* get(first)) return
      for (const password of ['early-password', 'later-password']) {
        yield* apply(object('Secret', 's', { stringData: { password } }))
        if (password.startsWith('early')) yield* create(first)
      }
    })
    const result = compare(halfDone, crashing.with(0, { crash: { afterWrites: 2 } }))
    expect(result.failure?.differences).toEqual([
      {
        object: 'Secret default/s in hub',
        path: ['data', 'password'],
        expected: '(hidden)',
        actual: '(hidden)',
      },
    ])
    expect(JSON.stringify(result)).not.toMatch(
      new RegExp(`-password|${btoa('early-pas')}|${btoa('later-pas')}`),
    )
  })

  test('counts objects with generated names', () => {
    const doubling = controller(function* () {
      if (yield* get(first)) return
      yield* create({ ...second, metadata: { namespace: 'default', generateName: 'job-' } })
      yield* create(first)
    })
    expect(compare(doubling, crashing).failure?.message).toContain(
      'there are 2 of ConfigMap default/job-* in hub, not 1',
    )
  })

  test('does not blame a fault for an order that was withdrawn before it could be seen', () => {
    const steps = [{ partition: 'hub', optional: true }, { apply: order }, { wait: '5s' }, { delete: order }]
    expect(compare(safe, steps).failure).toBeUndefined()
  })

  test('lets an optional expectation pace the steps without failing them', () => {
    const { passed, steps } = compare(safe, [{ expect: second, optional: true, within: '3s' }])
    expect([passed, steps[0]?.outcome, steps[0].endMs - steps[0].startMs]).toEqual([true, 'skipped', 3000])
  })
})

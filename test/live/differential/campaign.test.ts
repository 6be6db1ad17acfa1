import { afterAll, beforeAll, expect, test } from 'vitest'
import { playSimulated } from '../../sim/apiserver/recorded/simulated.js'
import { runCampaign } from './campaign.js'
import { disagreementOf } from './disagreement.js'
import { type Harness, describeOutcome, startHarness } from './harness.js'

let harness: Harness
beforeAll(async () => void (harness = await startHarness()))
afterAll(() => harness?.stop())

test('generated requests get the same answers from both servers', async () => {
  const report = await runCampaign(harness, { requests: 3000, seed: Number(process.env.FC_SEED ?? 1) })
  expect(report.failures.map(describeOutcome)).toEqual([])
  for (const status of [200, 201, 400, 404, 409, 422]) expect(report.statuses[status]).toBeGreaterThan(10)
  expect(report.events).toBeGreaterThan(500)
})

test('another value, another owner and a missing event are each noticed', async () => {
  const configMap = { apiVersion: 'v1', kind: 'ConfigMap' }
  const create = (k: string, fieldManager: string) => ({
    name: 'create',
    steps: [
      { ...configMap, verb: 'create' as const, fieldManager, body: { metadata: { name: 'a' }, data: { k } } },
    ],
  })
  const { recording, disagreement } = await harness.compare(create('1', 'one'), 3)
  const against = async (sequence) =>
    disagreementOf(recording, await playSimulated(sequence, [0]))?.differences[0]
  expect(disagreement).toBeUndefined()
  expect(await against(create('2', 'one'))).toContain('data.k')
  expect(await against(create('1', 'two'))).toContain('manager')
  expect(
    disagreementOf(recording, { ...recording, events: { 'v1 ConfigMap': [] } })?.differences[0],
  ).toContain('events.v1 ConfigMap[0]')
})

import { afterAll, beforeAll, expect, test } from 'vitest'
import { builtInKinds } from '../../../sim/apiserver/schema/built-in.js'
import type { Transcript } from '../../sim/apiserver/recorded/play.js'
import { playSimulated } from '../../sim/apiserver/recorded/simulated.js'
import { disagreementOf } from '../differential/disagreement.js'
import { type Harness, startHarness } from '../differential/harness.js'
import { lifecycleOf, samples } from './kind-lifecycles.js'

let harness: Harness
beforeAll(async () => {
  harness = await startHarness()
})
afterAll(() => harness?.stop())

// test/live/generate/tables.test.ts holds `builtInKinds` equal to the real server's discovery.
test('every kind that can be stored has a sample', () => {
  const namesOf = (kinds) => kinds.map(({ apiVersion, kind }) => `${apiVersion} ${kind}`).sort()
  expect(namesOf(samples)).toEqual(namesOf(builtInKinds.filter(({ verbs }) => verbs.includes('watch'))))
})

/** Leaves out what depends on when a controller wrote. Dry runs before the create keep everything. */
function withoutControllerWrites({ answers }: Transcript, settledAt: number): Transcript {
  const settled = (key: string, value) => {
    if (key === 'resourceVersion' || (key === 'status' && typeof value === 'object')) return undefined
    return key === 'managedFields' ? value.filter(({ subresource }) => !subresource) : value
  }
  const later = JSON.parse(JSON.stringify(answers.slice(settledAt), settled))
  return { answers: [...answers.slice(0, settledAt), ...later], events: {} }
}

test.concurrent.each(samples)('$apiVersion $kind lives as on the real server', async (sample) => {
  const sequence = lifecycleOf(sample)
  const { recording, raw } = await harness.compare(sequence, sample.hasController ? 0 : 2)
  const createdAt = sequence.steps.findIndex(({ verb, dryRun }) => verb === 'create' && !dryRun)
  expect(raw[createdAt], 'the sample is valid').toMatchObject({ status: 201 })
  // The simulator establishes a CRD in the write that stores it, so its status differs even in a dry run.
  const settledAt = sample.kind === 'CustomResourceDefinition' ? 0 : createdAt
  const [real, simulated] = [recording, await playSimulated(sequence, recording.seconds)].map((transcript) =>
    sample.hasController ? withoutControllerWrites(transcript, settledAt) : transcript,
  )
  const disagreement = disagreementOf(real!, simulated!)
  expect(disagreement, JSON.stringify(sequence.steps[disagreement?.step ?? -1])).toBeUndefined()
})

import { readdirSync } from 'node:fs'
import { join, relative } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { readManifests } from '../../../adapters/scenarios/run-file.js'
import type { Step } from '../../sim/apiserver/recorded/sequence.js'
import { type Harness, describeOutcome, startHarness } from '../differential/harness.js'

const manifests = process.env['FLEETWRIGHT_MANIFESTS']
const folder = join(manifests ?? '', 'gateway-api')

const filesIn = (part: string) =>
  readdirSync(join(folder, part), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.yaml'))
    .map((name) => join(folder, part, name))
    .sort()

/** Examples share their names, so each object is deleted again. */
const stepsOf = (file: string): Step[] =>
  readManifests(file).flatMap((written) => {
    const { apiVersion, kind, metadata } = written
    if (kind === 'Namespace') return []
    const target = { apiVersion, kind, name: metadata.name, fieldManager: 'installer' }
    const body = { ...written, metadata: { ...metadata, namespace: undefined } }
    const apply = { ...target, verb: 'patch', patchType: 'apply', body } as const
    const remove = { ...target, verb: 'delete' } as const
    return [{ ...target, verb: 'create', body }, { ...target, verb: 'get' }, remove, apply, apply, remove]
  })

describe.runIf(manifests)("the Gateway API's examples", () => {
  let harness: Harness
  beforeAll(async () => void (harness = await startHarness()))
  afterAll(() => harness?.stop())

  test.each(['valid', 'invalid'])('get the same verdict and stored object: %s', async (part) => {
    const definitions = filesIn('crds').flatMap((file) => readManifests(file))
    const files = filesIn(part).map((file) => ({ name: relative(folder, file), steps: stepsOf(file) }))
    const outcome = await harness.compare(
      { name: part, definitions, steps: files.flatMap(({ steps }) => steps) },
      0,
    )
    expect(outcome.disagreement, describeOutcome(outcome)).toBeUndefined()
    const answers = [...outcome.raw]
    const refused = files.filter(({ steps }) =>
      answers.splice(0, steps.length).some(({ status }) => status >= 400),
    )
    expect(files.length).toBeGreaterThan(0)
    expect(refused.map(({ name }) => name)).toEqual(part === 'valid' ? [] : files.map(({ name }) => name))
  })
})

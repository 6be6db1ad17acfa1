import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { readManifests } from '../../../adapters/scenarios/run-file.js'
import type { KubeObject } from '../../../core/objects/object.js'
import type { Step } from '../../sim/apiserver/recorded/sequence.js'
import { describeOutcome, startHarness } from '../differential/harness.js'

function manifestsIn(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => /\.(ya?ml|json)$/.test(name))
  if (names.length === 0) throw new Error(`${folder} holds no .yaml, .yml or .json file`)
  return names.sort().map((name) => join(folder, name))
}

const further = process.env['FLEETWRIGHT_MANIFESTS']
const files = [
  ...manifestsIn(fileURLToPath(new URL('fixtures', import.meta.url))),
  ...(further === undefined ? [] : manifestsIn(further)),
]

const WAYS = {
  create: { verb: 'create' },
  apply: { verb: 'patch', patchType: 'apply' },
} as const

/** A real server enforces these on later writes, so they are stored last. They do not intercept each other. */
const intercepts = ({ apiVersion }: KubeObject) => apiVersion.startsWith('admissionregistration.k8s.io/')

function stepsOf(objects: readonly KubeObject[], way: keyof typeof WAYS): Step[] {
  return [...objects.filter((object) => !intercepts(object)), ...objects.filter(intercepts)].flatMap(
    (body) => {
      const { apiVersion, kind, metadata } = body
      const target = { apiVersion, kind, name: metadata.name, namespace: metadata.namespace ?? '$ns' }
      return [
        { ...target, ...WAYS[way], fieldManager: 'installer', body },
        { ...target, verb: 'get' },
      ]
    },
  )
}

const cases = files.flatMap((file) =>
  (['create', 'apply'] as const).map((way) => ({ file, name: basename(file), way })),
)

test.each(cases)('$name is stored by $way as on the real server', async ({ file, name, way }) => {
  const steps = stepsOf(readManifests(file), way)
  // A server each, because manifests choose their own names and namespaces.
  const harness = await startHarness()
  onTestFinished(harness.stop)
  const outcome = await harness.compare({ name, steps }, 0)
  expect(outcome.raw.filter(({ status }) => status !== 200 && status !== 201)).toEqual([])
  expect(outcome.disagreement, describeOutcome(outcome)).toBeUndefined()
})

test('a folder without manifests is a failure', () => {
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, 'LICENSE'), '')
  expect(() => manifestsIn(folder)).toThrow('holds no .yaml, .yml or .json file')
})

import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { apply } from 'fleetwright'
import { runScenario } from 'fleetwright/sim'
import { expect, onTestFinished, test, vi } from 'vitest'
import { simulateWithProgress } from '../../../adapters/cli/run/progress.js'
import { OutputFile } from '../../../adapters/files/output-file.js'

const CONFIG = { apiVersion: 'v1', kind: 'ConfigMap' }
const config = { ...CONFIG, metadata: { name: 'a' } }
const story = (steps, rest = {}) => ({
  version: 1,
  name: 'story',
  clusters: [{ name: 'hub' }],
  steps,
  ...rest,
})

test('a wait of centuries is refused before the run', () => {
  expect(() => runScenario(story([{ wait: '999999999h' }]))).toThrow(/steps\[0\].wait: .*limit of 100000h/)
})

test.each(['Deployment', 'StatefulSet'])('a %s of a million replicas ends the run at once', (kind) => {
  const labels = { app: 'a' }
  const template = { metadata: { labels }, spec: { containers: [{ name: 'a', image: 'a' }] } }
  const spec = { replicas: 1e6, selector: { matchLabels: labels }, template }
  const steps = [{ apply: { apiVersion: 'apps/v1', kind, metadata: { name: 'a' }, spec } }, { wait: '1m' }]
  const { failure } = runScenario(story(steps, { clusters: [{ name: 'hub', nodes: 1 }] }))
  expect(failure?.message).toContain("1000000 pods are more than the simulator's limit of 150000")
})

test('a misspelt field in a patch passes with a warning', () => {
  const { passed, serverWarnings } = runScenario(
    story([{ apply: config }, { patch: { ...config, dta: {} } }]),
  )
  expect(passed).toBe(true)
  expect(serverWarnings?.map(({ message }) => message)).toEqual([
    'hub warns about patch ConfigMap default/a: unknown field "dta"',
  ])
})

const circle = { why: 'no' }
Object.assign(circle, { self: circle })
const throwing = (value) =>
  function* () {
    yield* []
    throw value
  }

test.each([
  [throwing(10n), 'threw 10n'],
  [throwing({ code: 42, id: 7n }), 'threw {"code":42,"id":7}'],
  [throwing(Object.assign(Object.create(null), { a: 1 })), 'threw {"a":1}'],
  [throwing(circle), 'threw an object with the keys why, self'],
  [() => [{ count: 1n }].values(), 'not with yield; it yielded {"count":1}'],
  [
    () => apply({ data: { key: 'secret' } }),
    'expected an apiVersion and a kind, found an object with the keys data',
  ],
  [() => apply(5n), 'found 5n'],
])('a value that a controller throws or sends is named: %#', (body, words) => {
  function* reconcile() {
    for (const effect of body()) yield effect
  }
  const { failure } = runScenario(story([{ apply: config }, { wait: '1s' }], { controllers: ['mine'] }), {
    controllers: [{ name: 'mine', watches: [CONFIG], reconcile }],
  })
  expect(failure?.message).toMatch(/^mine: /)
  expect(failure?.message).toContain(words)
})

test('a long run says how far it has come', () => {
  let nowMs = 0
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (nowMs += 1000))
  onTestFinished(() => clock.mockRestore())
  const lines: string[] = []
  simulateWithProgress({ scenario: story([{ wait: '5h' }]) }, {}, undefined, {
    err: (line) => lines.push(line),
  })
  expect(lines.at(-1)).toMatch(/^story: step 1 \(wait 5h\): \dh.* of virtual time, \d+ requests so far\n$/)
})

test('until an output is closed, an earlier one is whole and a new one has left nothing', () => {
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, 'old'), 'earlier')
  const text = 'é'.repeat(2 ** 20 + 1)
  const outputs = ['old', 'new'].map((name) => new OutputFile(name, folder, []))
  for (const output of outputs) output.write(text)
  expect(readdirSync(folder)).toEqual(['old'])
  expect(readFileSync(join(folder, 'old'), 'utf8')).toBe('earlier')
  for (const output of outputs) output.close()
  expect(readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8') === text)).toEqual([
    true,
    true,
  ])
})

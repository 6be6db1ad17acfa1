import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { apply, call, counter, fail, follow, get, list, log, recordEvent, requeue } from 'fleetwright'
import { runScenario, simulate } from 'fleetwright/sim'
import { expect, onTestFinished, test, vi } from 'vitest'
import { simulateWithProgress } from '../../../adapters/cli/run/progress.js'
import { OutputFile } from '../../../adapters/files/output-file.js'
import { NeededRights } from '../../../sim/scenario/needed-rights.js'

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

test.each([
  [1e6, "1000000 pods are more than the simulator's limit of 150000"],
  [2, undefined],
])('a Job with a parallelism of a million is judged by its %i completions', (completions, words) => {
  const template = { spec: { restartPolicy: 'Never', containers: [{ name: 'a', image: 'a' }] } }
  const spec = { parallelism: 1e6, completions, template }
  const steps = [{ apply: { ...config, apiVersion: 'batch/v1', kind: 'Job', spec } }, { wait: '1m' }]
  const { failure } = runScenario(story(steps, { clusters: [{ name: 'hub', nodes: 1, models: ['jobs'] }] }))
  expect(failure?.message.replace(/.*Error: /, '')).toBe(words)
  expect(failure?.stack).toBeFalsy()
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
  [() => get(config, { cluster: { name: 'hub' } }), 'get: cluster must be a string, not {"name":"hub"}'],
  [() => get({ ...CONFIG, name: 5n }), 'get: name must be a string, not 5n'],
  [() => list(CONFIG, { labelSelector: { a: 'b' } }), 'list: labelSelector must be a string, not {"a":"b"}'],
  [() => log({ count: 1 }), 'log: level must be a string, not {"count":1}'],
  [
    () => follow({ ...CONFIG, cluster: { name: 'hub' } }),
    'follow: cluster must be a string, not {"name":"hub"}',
  ],
  [() => call({ id: 7n }), 'call: service must be a string, not {"id":7}'],
  [() => counter({ name: 'a', help: 'A.' }).add(1n), 'not 1n'],
  [() => requeue({ ms: 5 }), 'not {"ms":5}'],
  [() => fail({ code: 7n }), 'not {"code":7}'],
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

test('what a controller logs or records in place of text is shown', () => {
  function* reconcile() {
    for (const message of [{ id: 7n }, 7n, new Error('no')]) yield* log('info', message)
    yield* recordEvent(config, { type: 'Normal', reason: 'Seen', note: { id: 7n } })
  }
  const fleet = simulate({ controllers: [{ name: 'mine', watches: [CONFIG], reconcile }] })
  fleet.apply(config)
  fleet.expectEvents({ regarding: { kind: 'ConfigMap', name: 'a' }, note: '{"id":7}' })
  expect(fleet.logs().map(({ message }) => message)).toEqual(['{"id":7}', '7n', 'Error: no'])
})

test.each([
  ['plainly', undefined],
  ['for its rights', (...given) => new NeededRights().play(...given)],
])('a long run, played %s, says how far it has come', (_, play) => {
  let nowMs = 0
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (nowMs += 1000))
  onTestFinished(() => clock.mockRestore())
  const lines: string[] = []
  const io = { err: (line) => lines.push(line) }
  simulateWithProgress({ scenario: story([{ wait: '5h' }]) }, {}, undefined, io, play)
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

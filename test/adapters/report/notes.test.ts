import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { main } from '../../../adapters/cli/program.js'
import { simulate } from '../../../sim/index.js'

const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' }
const held = (metadata = {}) => ({ ...CONFIG_MAP, metadata: { name: 'held', ...metadata } })
const finalizers = ['example.com/hold']
const message = 'ConfigMap default/held in hub is terminating, held by example.com/hold'

test('only an expectation that passes on a terminating object without asking for one gets a note', () => {
  const fleet = simulate({ controllers: [] })
  fleet.apply(held({ finalizers }))
  fleet.expect(held())
  fleet.delete(held())
  fleet.expect(held({ deletionGracePeriodSeconds: 0 }))
  fleet.expect(held({ labels: { a: 'b' } }), { optional: true, within: '1s' })
  expect(fleet.notes()).toEqual([])
  fleet.expect(held())
  fleet.expectCount({ ...CONFIG_MAP, count: 1 })
  expect(fleet.notes()).toEqual([6, 7].map((step) => ({ step, message })))
  expect(() => fleet.expectAbsent(held(), { within: '1s' })).toThrow(`Step 6 passed, but ${message}`)
})

test('an object that goes while an expectation waits gets no note', () => {
  const fleet = simulate({ controllers: [] })
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } }
  fleet.apply(namespace)
  fleet.delete(namespace)
  fleet.expect({ ...namespace, status: { phase: 'Terminating' } })
  fleet.expectCount({ apiVersion: 'v1', kind: 'Namespace', count: 4 })
  expect(fleet.notes()).toEqual([])
})

test('every output of a run has the note, and the run passes', async () => {
  const workingFolder = mkdtempSync(join(tmpdir(), 'fleetwright-'))
  onTestFinished(() => rmSync(workingFolder, { recursive: true }))
  const steps = [{ apply: held({ finalizers }) }, { delete: held() }, { expect: held() }]
  const scenario = { version: 1, name: 'held', controllers: [], clusters: [{ name: 'hub' }], steps }
  writeFileSync(join(workingFolder, 's.yaml'), JSON.stringify(scenario))
  const run = async (...flags: string[]) => {
    let text = ''
    const out = (more) => (text += more)
    const io = { workingFolder, env: {}, isTerminal: false, out, err: out }
    expect(await main(['run', 's.yaml', ...flags], io)).toBe(0)
    return text
  }
  const terminal = await run('--junit', 'r.xml', '--report', 'r.html')
  const files = ['r.xml', 'r.html'].map((name) => readFileSync(join(workingFolder, name), 'utf8'))
  for (const output of [terminal, ...files]) expect(output).toContain(`Step 3 passed, but ${message}`)
  expect((await run('--json')).replace(/\s/g, '')).toContain(
    JSON.stringify([{ step: 3, message }]).replace(/\s/g, ''),
  )
})

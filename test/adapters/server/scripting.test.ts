import { readManifests, serve } from 'fleetwright/node'
import { expect, onTestFinished, test, vi } from 'vitest'
import { runController } from '../../operators/widgets/controller.mjs'
import { plainApi } from '../../operators/widgets/plain-api.mjs'

const MAPS = '/api/v1/namespaces/default/configmaps'
const map = (name: string) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } })
const widget = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' }, spec: { size: 1 } }

async function served(options = {}) {
  const fleet = await serve({ idle: '20ms', log() {}, ...options })
  onTestFinished(() => fleet.close())
  return { fleet, api: plainApi(fleet.url) }
}

test('faults hit every client, and steps do not meet them', async () => {
  const { fleet, api } = await served()
  const watch = api.watch(MAPS, '', () => seen++)
  let seen = 0
  await api.send('POST', MAPS, map('first'))
  await vi.waitFor(() => expect(seen).toBe(1), { timeout: 30_000 })

  await fleet.failRequests({ verb: 'create', status: 0, times: 1, applied: true })
  await expect(api.send('POST', MAPS, map('lost'))).rejects.toMatchObject({ code: 'ECONNRESET' })
  await fleet.expect(map('lost'))
  await fleet.failRequests({ status: 503, from: 'gateway', times: 1 })
  expect((await fetch(fleet.url + MAPS)).status).toBe(503)

  const broken = expect(watch).rejects.toMatchObject({ code: 'ECONNRESET' })
  await fleet.partition('hub')
  await broken
  await expect(api.send('GET', '/version')).rejects.toMatchObject({ code: 'ECONNRESET' })
  await fleet.apply(map('during'))
  await fleet.heal('hub')
  expect((await api.send('GET', `${MAPS}/during`)).status).toBe(200)
  expect(fleet.unfiredFaults()).toEqual([])
})

test("a scenario's own faults stay with its controllers", async () => {
  const steps = [{ partition: 'hub' }]
  const { fleet, api } = await served({
    scenario: { version: 1, name: 'cut off', controllers: [], clusters: [{ name: 'hub' }], steps },
  })
  await fleet.apply(map('a'))
  expect((await api.send('GET', `${MAPS}/a`)).status).toBe(200)
})

test.each([
  ['early-status', 'expectAbsent'],
  [undefined, 'expect'],
])('a crash restarts an operator, with the bug %s', async (bug, verb) => {
  const { fleet } = await served()
  await fleet.apply(readManifests('test/operators/widgets/crd.yaml'))
  const signals: AbortSignal[] = []
  await fleet.run(({ url, signal }) => runController(plainApi(url), bug, (signals.push(signal), signal)))
  await fleet.crash({ afterWrites: 3 })
  await fleet.apply(widget)
  await fleet.expect({ ...widget, status: { seeded: true } })
  await fleet[verb](map('a-seed'))
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, false])
})

test('a failed step, an operator that throws and a crash of nothing all reject', async () => {
  const { fleet } = await served({ patience: '100ms' })
  await expect(fleet.expect(map('absent'))).rejects.toThrow(/step 1 failed: expect ConfigMap absent/)
  await expect(fleet.crash('now')).rejects.toThrow('start the operator with fleet.run')
  await expect(fleet.lagWatch('soon')).rejects.toThrow(/fleet.lagWatch.*duration/)
  const { fleet: other } = await served()
  await expect(other.run(() => Promise.reject(new Error('no config')))).rejects.toThrow(
    'it threw Error: no config',
  )
  const waiting = expect(fleet.wait('1h')).rejects.toThrow('the fleet has been closed')
  await fleet.close()
  await waiting
})

test('fake timers move its clock, and requests need no timer', async () => {
  vi.useFakeTimers({ now: new Date('2031-05-01T00:00:00Z') })
  onTestFinished(() => void vi.useRealTimers())
  const { fleet, api } = await served()
  await fleet.failRequests({ status: 500, times: 1 })
  expect((await api.send('GET', MAPS)).status).toBe(500)
  const { body: owner } = await api.send('POST', MAPS, map('owner'))
  const ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', name: 'owner', uid: owner.metadata.uid }]
  await vi.advanceTimersByTimeAsync(3_600_000)
  const { body: child } = await api.send('POST', MAPS, { metadata: { name: 'child', ownerReferences } })
  expect(child.metadata.creationTimestamp).toBe('2031-05-01T01:00:00Z')
  await api.send('DELETE', `${MAPS}/owner`)
  expect((await api.send('GET', `${MAPS}/child`)).status).toBe(200)
  await vi.advanceTimersByTimeAsync(5_000)
  expect((await api.send('GET', `${MAPS}/child`)).status).toBe(404)
})

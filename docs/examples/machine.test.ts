import { readManifests, runScenarioFile } from 'fleetwright/node'
import { simulate } from 'fleetwright/sim'
import { expect, it } from 'vitest'
import { controllers } from './machine.js'

const crd = readManifests(`${import.meta.dirname}/machine-crd.yaml`)
const kind = 'example.com/v1/Machine'
const routing = {
  home: { name: 'hub', kinds: ['v1/ConfigMap'] },
  remotes: ['a', 'b'].map((zone) => ({ name: zone, labels: { zone }, kinds: [kind] })),
  routers: [{ kind, field: 'spec.zone', clusterLabel: 'zone' }],
}
const m1 = { apiVersion: 'example.com/v1', kind: 'Machine', metadata: { name: 'm1' } }
const alarms = (data) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'alarms' }, data })
const running = (status) => ({
  ...m1,
  status: { phase: 'Running', conditions: [{ type: 'Healthy', status }] },
})
const warning = 'Warning AlarmRaised: disk failed (1)'

function start(clusters) {
  const fleet = simulate({ clusters, controllers, routing })
  for (const cluster of clusters.slice(1)) fleet.apply(crd, { cluster })
  return fleet
}

function events(fleet, cluster) {
  fleet.settle()
  return fleet
    .list({ apiVersion: 'events.k8s.io/v1', kind: 'Event' }, { cluster })
    .map(({ type, reason, note, series }) => `${type} ${reason}: ${note} (${series?.count ?? 1})`)
}

it('warns once and tells of the recovery, in the zone of the machine only', () => {
  const fleet = start(['hub', 'a', 'b'])
  fleet.apply({ ...m1, spec: { zone: 'b' } }, { cluster: 'b' })
  fleet.expect(running('True'), { cluster: 'b' })
  const before = events(fleet, 'b')
  const news = () => events(fleet, 'b').filter((event) => !before.includes(event))

  fleet.apply(alarms({ m1: 'disk failed' }))
  fleet.expect(running('False'), { cluster: 'b' })
  expect(news()).toEqual([warning])

  fleet.apply(alarms({ m1: 'disk failed', m9: 'fan stopped' }))
  fleet.settle()
  fleet.crash('now')
  fleet.expectQuiet('10m')
  expect(news()).toEqual([warning])

  fleet.apply(alarms({}))
  fleet.expect(running('True'), { cluster: 'b' })
  expect(news().sort()).toEqual(['Normal NoAlarm: Healthy condition recovered (1)', warning])
  expect([...events(fleet, 'hub'), ...events(fleet, 'a')]).toEqual([])
})

it('reaches a zone that joins later', () => {
  const fleet = start(['hub', 'a'])
  fleet.apply(alarms({ m1: 'disk failed' }))
  fleet.wait('1h')
  fleet.join({ name: 'b' })
  fleet.apply([...crd, { ...m1, spec: { zone: 'b' } }], { cluster: 'b' })
  fleet.expect(running('False'), { cluster: 'b' })
  expect(events(fleet, 'b')).toContain(warning)
  expect([...events(fleet, 'hub'), ...events(fleet, 'a')]).toEqual([])
})

it('keeps status and events with a machine whose zone was edited', () => {
  const fleet = start(['hub', 'a', 'b'])
  fleet.apply({ ...m1, spec: { zone: 'a' } }, { cluster: 'a' })
  fleet.expect(running('True'), { cluster: 'a' })
  fleet.patch({ ...m1, spec: { zone: 'b' } }, { cluster: 'a' })
  fleet.apply(alarms({ m1: 'disk failed' }))
  fleet.expect(running('False'), { cluster: 'a' })
  expect(events(fleet, 'a')).toContain(warning)
  expect(events(fleet, 'b')).toEqual([])
})

it.each([1, 2, 3])('passes its scenario on seed %i', (seed) => {
  const { failure, errors } = runScenarioFile(`${import.meta.dirname}/machine.yaml`, { controllers, seed })
  expect({ failure, errors }).toEqual({ failure: undefined, errors: [] })
})

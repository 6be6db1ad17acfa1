import { expect, test } from 'vitest'
import { config, placement, world } from './world.js'

const TROUBLES = {
  'a conflict': ({ fleet }) => fleet.apply(config('a'), { cluster: 'eu' }),
  'an outage': ({ fleet }) => fleet.partition('eu'),
  'a refused write': ({ fleet }) =>
    fleet.failRequests({ verb: 'patch', kind: 'ConfigMap', status: 403, times: 10_000 }, { cluster: 'eu' }),
  'a lasting server error': ({ fleet }) =>
    fleet.failRequests({ verb: 'patch', kind: 'ConfigMap', status: 500, times: 10_000 }, { cluster: 'eu' }),
  'a failing read': ({ fleet }) =>
    fleet.failRequests({ kind: 'ConfigMap', status: 500, times: 10_000 }, { cluster: 'eu' }),
}

test.each(Object.entries(TROUBLES))('a restart during %s changes no condition or event', (_, begin) => {
  const { fleet, status, synced } = world()
  begin({ fleet })
  fleet.apply([config('a'), placement()])
  synced('False')
  fleet.wait('2m')
  const { conditions } = status()
  fleet.crash('now')
  for (const pause of ['1s', '5s', '5m']) {
    fleet.wait(pause)
    expect(status().conditions).toEqual(conditions)
  }
  fleet.expectEvents({ regarding: { kind: 'Placement', name: 'p' }, count: 1 })
})

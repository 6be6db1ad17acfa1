import { expect, test } from 'vitest'
import { simulate } from '../../../sim/index.js'

const event = (name, message) => ({
  apiVersion: 'v1',
  kind: 'Event',
  metadata: { name },
  involvedObject: { kind: 'Pod', namespace: 'default', name: 'web' },
  message,
})

test('an Event goes a day after its last write', () => {
  const fleet = simulate({ controllers: [] })
  const names = () => fleet.list({ apiVersion: 'v1', kind: 'Event' }).map(({ metadata }) => metadata.name)
  fleet.apply([event('left', 'once'), event('renewed', 'once')])
  fleet.wait('23h')
  expect(names()).toEqual(['left', 'renewed'])
  fleet.apply(event('renewed', 'twice'))
  fleet.wait('3h')
  expect(names()).toEqual(['renewed'])
})

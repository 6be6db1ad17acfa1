import { expect, it } from 'vitest'
import { startServer } from './server-under-test.js'

const definitions = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' }
const definitionOf = (plural, kind) => ({
  metadata: { name: `${plural}.example.com` },
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { plural, kind, shortNames: ['w'] },
    versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }],
  },
})

it('serves a definition that lost a name conflict once the winner has gone', () => {
  const { send } = startServer()
  const listWheels = () => send('list', { apiVersion: 'example.com/v1', kind: 'Wheel' }).status
  send('create', { ...definitions, body: definitionOf('widgets', 'Widget') })
  send('create', { ...definitions, body: definitionOf('wheels', 'Wheel') })
  expect(listWheels()).toBe(404)
  send('delete', { ...definitions, name: 'widgets.example.com' })
  expect(listWheels()).toBe(200)
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { deepFreeze } from '../../../../core/objects/json/fields.js'
import { serverSideApply, trackUpdate } from '../../../../sim/apiserver/fields/field-manager.js'
import { definition, objectMetaSchema } from '../../../../sim/apiserver/schema/built-in.js'

const configMaps = definition('io.k8s.api.core.v1.ConfigMap')
const configMap = (data) => deepFreeze({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' }, data })
const early = { manager: 'one', time: '2030-01-01T00:00:00Z' }
const late = { manager: 'one', time: '2030-01-02T00:00:00Z' }
const data = fc.dictionary(fc.constantFrom('a', 'b', 'constructor', '__proto__'), fc.constantFrom('1', '2'))

test('repeating an apply returns the stored object itself, with its times', () => {
  fc.assert(
    fc.property(data, (values) => {
      const live = deepFreeze(serverSideApply(configMaps, undefined, configMap(values), early, false).right)
      expect(serverSideApply(configMaps, live, configMap({ ...values }), late, false).right).toBe(live)
    }),
  )
})

test('a sole applier ends with exactly what it applied last', () => {
  fc.assert(
    fc.property(data, data, (first, second) => {
      const live = deepFreeze(serverSideApply(configMaps, undefined, configMap(first), early, false).right)
      const next = serverSideApply(configMaps, live, configMap(second), late, false).right
      expect(Object.entries(next.data ?? {}).sort()).toEqual(Object.entries(second).sort())
    }),
  )
})

test("an update moves its manager's time only when it writes a field", () => {
  const live = deepFreeze(trackUpdate(configMaps, undefined, configMap({ a: '1', b: '1' }), early))
  const timeAfter = (values) =>
    trackUpdate(configMaps, live, configMap(values), late).metadata.managedFields[0].time
  expect(timeAfter({ a: '1', b: '1' })).toBe(early.time)
  expect(timeAfter({ a: '1' })).toBe(early.time)
  expect(timeAfter({ a: '2', b: '1' })).toBe(late.time)
})

test('a body that does not fit the schema is refused by path, without its values', () => {
  const { left } = serverSideApply(
    configMaps,
    undefined,
    { ...configMap({ pin: 1234 }), bogus: 1 },
    early,
    false,
  )
  expect(left.status).toBe(500)
  expect(left.message).toContain('.data.pin: expected string')
  expect(left.message).toContain('.bogus: field not declared in schema')
  expect(left.message).not.toContain('1234')
})

test('when a map becomes atomic, the owner of one key owns all of it', () => {
  const text = { schema: { type: 'scalar', format: 'string' } }
  const schemaWith = (atomic) => ({
    type: 'object',
    atomic: false,
    fields: new Map([
      ['apiVersion', text],
      ['kind', text],
      ['metadata', { schema: objectMetaSchema() }],
      ['data', { schema: { type: 'object', fields: new Map(), values: text.schema, atomic } }],
    ]),
  })
  const live = serverSideApply(schemaWith(false), undefined, configMap({ a: '1' }), early, false).right
  const { left } = serverSideApply(
    schemaWith(true),
    live,
    configMap({ b: '1' }),
    { ...late, manager: 'two' },
    false,
  )
  expect(left.message).toBe('Apply failed with 1 conflict: conflict with "one": .data')
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { deepFreeze } from '../../../core/objects/json/fields.js'
import { splitIntoParts } from '../../../core/snapshots/split.js'
import { configMap, configMaps } from './resources.js'

const LIMIT_BYTES = 1_258_291
const sizes = (resources) => splitIntoParts(resources).right.map((part) => part.length)

test('a part holds 50 resources, and no resources make one empty part', () => {
  expect([0, 50, 51, 101].map((count) => sizes(configMaps(count)))).toEqual([[0], [50], [50, 1], [50, 50, 1]])
})

test('any resources are split within the limits, whatever their order', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(300_000), { maxLength: 6 }), (lengths) => {
      const resources = deepFreeze(lengths.map((length, i) => configMap(`map-${i}`, '€'.repeat(length))))
      const parts = splitIntoParts([...resources.toReversed(), ...resources]).right
      expect(parts.flat()).toEqual(resources)
      for (const part of parts)
        expect(Buffer.byteLength(JSON.stringify(part))).toBeLessThanOrEqual(LIMIT_BYTES)
    }),
    { numRuns: 10 },
  )
})

test('a resource one byte over the limit is reported by name', () => {
  const room = LIMIT_BYTES - JSON.stringify(configMap('big')).length
  expect(sizes([configMap('big', 'x'.repeat(room))])).toEqual([1])
  expect(splitIntoParts([configMap('big', 'x'.repeat(room + 1))]).left).toMatchObject({
    _tag: 'ResourceTooLarge',
    resource: { kind: 'ConfigMap', name: 'big' },
  })
})

test('markup counts as the escapes that a server stores', () => {
  expect(sizes(configMaps(2, '<'.repeat(150_000)))).toEqual([1, 1])
  expect(splitIntoParts([configMap('page', '<'.repeat(300_000))]).left._tag).toBe('ResourceTooLarge')
})

test('two versions of one object are a mistake', () => {
  expect(() => splitIntoParts([configMap('a', '1'), configMap('a', '2')])).toThrow('ConfigMap shop/a')
})

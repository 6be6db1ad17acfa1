import { createHash } from 'node:crypto'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { deepFreeze } from '../../../core/objects/json/fields.js'
import { digestOf, hashResources } from '../../../core/snapshots/hash.js'
import { configMap } from './resources.js'

const sha256 = (text) => createHash('sha256').update(text).digest('hex')

test('the hash is that of the sorted digests of the cleaned, canonical objects', () => {
  const digests = ['a', 'b'].map((name) =>
    sha256(
      `{"apiVersion":"v1","data":{"value":"é"},"kind":"ConfigMap","metadata":{"name":"${name}","namespace":"shop"}}`,
    ),
  )
  const resources = [configMap('a', 'é', { uid: '1' }), { ...configMap('b', 'é'), status: {} }]
  expect(hashResources(resources)).toBe(sha256(digests.sort().join('\n')))
  expect(hashResources([])).toBe(sha256(''))
})

test('order and repeats never matter, and a further object always does', () => {
  fc.assert(
    fc.property(fc.array(fc.string()), (values) => {
      const resources = deepFreeze(values.map((value, i) => configMap(`map-${i}`, value)))
      expect(hashResources([...resources.toReversed(), ...structuredClone(resources)])).toBe(
        hashResources(resources),
      )
      expect(hashResources([...resources, configMap('more')])).not.toBe(hashResources(resources))
    }),
  )
})

test.each(['__proto__', 'constructor'])('the key %s counts wherever it stands', (key) => {
  const variants = ['1', '2'].flatMap((value) => [
    { ...configMap('a'), status: {}, [key]: value },
    configMap('a', '', { uid: '1', [key]: value }),
    configMap('a', '', { annotations: { 'deployment.kubernetes.io/revision': '1', [key]: value } }),
  ])
  expect(new Set(variants.map(digestOf)).size).toBe(6)
})

test.each([
  ['not frozen', (object) => object],
  ['frozen only at the top', Object.freeze],
])('an object that is %s is hashed anew after a nested edit', (_, freeze) => {
  const object = freeze(configMap('a', '1'))
  hashResources([object])
  object.data.value = '2'
  expect(hashResources([object])).toBe(hashResources([configMap('a', '2')]))
})

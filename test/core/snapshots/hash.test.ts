import { createHash } from 'node:crypto'
import canonicalize from 'canonicalize'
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

test('objects that repeat some of their keys hash together as they do alone', () => {
  const key = fc.constantFrom('a', 'b', 'c', '', '2', '10', '__proto__', 'é')
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.jsonValue({ maxDepth: 0 }),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value'), { noNullPrototype: true }),
    ),
  }))
  fc.assert(
    fc.property(fc.array(value), (specs) => {
      const resources = deepFreeze(
        specs.map((spec) => ({ spec, kind: 'Thing', metadata: { name: 'a' }, apiVersion: 'x/v1' })),
      )
      const digests = new Set(resources.map((each) => sha256(canonicalize(each))))
      expect(hashResources(resources)).toBe(sha256([...digests].sort().join('\n')))
    }),
    { seed: 1, numRuns: 300 },
  )
})

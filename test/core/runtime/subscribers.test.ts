import fc from 'fast-check'
import { expect, it } from 'vitest'
import { requireSelector } from '../../../core/runtime/caches/query.js'
import { Subscribers } from '../../../core/runtime/caches/subscribers.js'

const maybe = (...values) => fc.constantFrom(undefined, ...values)
const labels = fc.record({ app: fc.constantFrom('a', 'b', ''), tier: fc.constant('a') }, { requiredKeys: [] })
const metadata = fc.record({ namespace: maybe('x', 'y'), name: fc.constantFrom('a', 'b'), labels })
const wish = fc.record({
  namespace: maybe('x', 'y'),
  name: maybe(undefined, 'a', 'b'),
  labels,
  leaves: fc.boolean(),
})

const isFor = (wanted, object) =>
  (!wanted.namespace || !object.namespace || wanted.namespace === object.namespace) &&
  (wanted.name ?? object.name) === object.name &&
  Object.entries(wanted.labels).every(([key, value]) => object.labels[key] === value)

it('tells a change once to each who still asks for it, and a resync to all who stay', () => {
  fc.assert(
    fc.property(fc.array(wish, { maxLength: 30, size: 'max' }), metadata, (wishes, changed) => {
      const subscribers = new Subscribers()
      const [told, resynced] = [[], []]
      const filed = wishes.map(({ namespace, name, labels }, index) => {
        const text = Object.entries(labels).map((pair) => pair.join('='))
        const subscriber = {
          query: { namespace, name, selector: requireSelector('test', text.join()) },
          changed: () => told.push(index),
          resynced: () => resynced.push(index),
        }
        return [subscriber, subscribers.add(subscriber)]
      })
      for (const [index, { leaves }] of wishes.entries()) if (leaves) subscribers.delete(...filed[index])
      const object = { apiVersion: 'v1', kind: 'ConfigMap', metadata: changed }
      subscribers.announce(object, { before: undefined, after: object })
      subscribers.resynced()
      const staying = [...wishes.keys()].filter((index) => !wishes[index].leaves)
      expect(resynced.sort()).toEqual(staying.sort())
      expect(told.sort()).toEqual(staying.filter((index) => isFor(wishes[index], changed)))
    }),
    { seed: 1, numRuns: 500 },
  )
})

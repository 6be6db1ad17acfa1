import fc from 'fast-check'
import { expect, test } from 'vitest'
import { cacheKey, ObjectCache } from '../../../core/runtime/caches/object-cache.js'
import { requireSelector } from '../../../core/runtime/caches/query.js'

const maybe = (...values) => fc.constantFrom(undefined, ...values)
const traits = { app: maybe('web', 'db'), owner: maybe('u1', 'u2') }
const change = fc.record({
  namespace: fc.constantFrom('a', 'b'),
  name: fc.constantFrom(...'cdefghijklmnopqr'),
  removes: fc.constantFrom(false, false, true),
  ...traits,
})
const question = fc.record({ namespace: maybe('a', 'b'), ...traits })

const objectOf = ({ namespace, name, app, owner }) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: {
    namespace,
    name,
    ...(app && { labels: { app } }),
    ...(owner && { ownerReferences: [{ apiVersion: 'v1', kind: 'Pod', name: owner, uid: owner }] }),
  },
})

test('a cache answers alike as it grows into its indexes and shrinks out of them', () => {
  const steps = fc.array(fc.tuple(change, question), { maxLength: 150, size: 'max' })
  fc.assert(
    fc.property(steps, (pairs) => {
      const cache = new ObjectCache()
      const held = new Map()
      for (const [changed, asked] of pairs) {
        const key = cacheKey(changed)
        cache.set(key, changed.removes ? undefined : objectOf(changed))
        if (changed.removes) held.delete(key)
        else held.set(key, changed)
        const wanted = [...held.keys()]
          .filter((each) => Object.entries(asked).every(([trait, x]) => !x || held.get(each)[trait] === x))
          .sort()
        const selector = requireSelector('test', asked.app && `app=${asked.app}`)
        const found = cache.select({ namespace: asked.namespace, ownerUid: asked.owner, selector })
        expect(found.map(({ metadata }) => cacheKey(metadata))).toEqual(wanted)
      }
    }),
    { numRuns: 30 },
  )
})

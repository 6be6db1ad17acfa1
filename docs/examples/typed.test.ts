import { apply, type Controller, crdOf, defineResource, get, type ObjectOf, schema } from 'fleetwright'
import { StatefulSet } from 'fleetwright/kinds'
import { simulate } from 'fleetwright/sim'
import { expect, test } from 'vitest'

export const Cache = defineResource({
  apiVersion: 'example.com/v1',
  kind: 'Cache',
  spec: schema.object({ image: schema.string() }, { replicas: schema.integer({ minimum: 1, default: 1 }) }),
  columns: [{ name: 'Image', type: 'string', jsonPath: '.spec.image' }],
})
export type Cache = ObjectOf<typeof Cache>

const caches: Controller = {
  name: 'caches',
  watches: [Cache],
  *reconcile({ namespace, name }) {
    const cache = yield* get({ ...Cache, namespace, name })
    if (!cache) return
    const { image, replicas } = cache.spec
    const labels = { cache: name }
    const template = { metadata: { labels }, spec: { containers: [{ name: 'cache', image }] } }
    const spec = { replicas, selector: { matchLabels: labels }, template }
    yield* apply({ ...StatefulSet, metadata: { namespace, name }, spec })
  },
}

test('a cache gets one replica by default', () => {
  const fleet = simulate({ controllers: [caches] })
  fleet.apply(crdOf(Cache))
  fleet.apply({ ...Cache, metadata: { name: 'pages' }, spec: { image: 'cache:1' } })
  fleet.settle()
  expect(fleet.get({ ...StatefulSet, name: 'pages' })?.spec?.replicas).toBe(1)
})

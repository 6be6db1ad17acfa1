import { expect, test } from 'vitest'
import { loadManifests } from '../../../sim/scenario/load.js'

const appliedSpec = (apiVersion: string, kind: string, spec: object, uid?: string) => {
  const step = { apply: { apiVersion, kind, metadata: { name: 'a', ...(uid && { uid }) }, spec } }
  const loaded = loadManifests(step, [], ({ message }) => expect.fail(message))
  return (loaded as { apply: { spec: unknown }[] }).apply[0]?.spec
}

test('an exported Service loses its addresses, unless it is headless; a written one keeps them', () => {
  const spec = { clusterIP: '172.20.4.5', clusterIPs: ['172.20.4.5'], type: 'ClusterIP' }
  expect(appliedSpec('v1', 'Service', spec, 'u')).toEqual({ type: 'ClusterIP' })
  expect(appliedSpec('v1', 'Service', spec)).toEqual(spec)
  expect(appliedSpec('v1', 'Service', { clusterIP: 'None' }, 'u')).toEqual({ clusterIP: 'None' })
})

test('an exported Job loses its generated selector, but not a manual one', () => {
  const matchLabels = { 'batch.kubernetes.io/controller-uid': 'u' }
  const labels = { ...matchLabels, 'controller-uid': 'u', app: 'a' }
  const spec = { selector: { matchLabels }, template: { metadata: { labels } } }
  expect(appliedSpec('batch/v1', 'Job', spec, 'u')).toEqual({
    template: { metadata: { labels: { app: 'a' } } },
  })
  const manual = { ...spec, manualSelector: true }
  expect(appliedSpec('batch/v1', 'Job', manual, 'u')).toEqual(manual)
})

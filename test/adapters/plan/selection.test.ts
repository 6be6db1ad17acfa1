import { expect, it } from 'vitest'
import { API, app, asYaml, object, placement, secret, settings, web, widget, widgets } from './manifests.js'
import { servedWith } from './served.js'

const selecting = (selector) => placement([], { resourceSelectors: [selector] })

it('follows a changed pod template to what it needs', async () => {
  const needing = (name) => web({ containers: [{ ...app, envFrom: [{ configMapRef: { name } }] }] })
  const withNeeds = selecting({ apiVersion: 'apps/v1', kind: 'Deployment', withDependencies: true })
  const fleet = await servedWith([{ apply: [settings('old', {}), needing('old'), withNeeds] }])
  const { lines } = await fleet.changes([settings('new', {}), settings('unused', {}), needing('new')])
  expect(lines.sort()).toEqual([
    'eu create ConfigMap new',
    'eu delete ConfigMap old',
    'eu update Deployment web',
  ])
})

it("finds a new Namespace's contents in the files, those of a new kind too", async () => {
  const definition = widgets({ size: { type: 'integer' } })
  const fleet = await servedWith([{ cluster: 'eu', apply: definition }])
  const resourceSelectors = [{ apiVersion: 'v1', kind: 'Namespace', name: 'shop', withContents: true }]
  const whole = object(API, 'ClusterPlacement', 'shop', { spec: { resourceSelectors } })
  const { lines } = await fleet.changes(
    [object('v1', 'Namespace', 'shop'), definition, web(), widget({ size: 1 }), whole],
    '-n',
    'shop',
  )
  expect(lines).toEqual(['eu create Namespace shop', 'eu create Deployment web', 'eu create Widget one'])
})

it('plans what a Secret wraps without showing it, and halts on a manifest that does not parse', async () => {
  const wrapping = (...objects) => secret({ 'all.yaml': asYaml(objects) })
  const unwrapping = selecting({ apiVersion: 'v1', kind: 'Secret', name: 'db', unwrap: true })
  const fleet = await servedWith([
    { apply: [wrapping(settings('a', { key: 'swordfish' }), settings('b', {})), unwrapping] },
  ])
  const next = wrapping(settings('a', { key: 'hunter22' }), settings('c', { key: 'hunter22' }))
  const [edit, broken] = [
    await fleet.changes([next]),
    await fleet.plan([secret({ 'all.yaml': 'key: [hunter22' })]),
  ]
  expect(edit.lines.sort()).toEqual([
    'eu create ConfigMap c',
    'eu delete ConfigMap b',
    'eu update ConfigMap a',
  ])
  expect(broken).toEqual({ status: 4, text: expect.stringContaining('is halted') })
  expect(JSON.stringify([edit, broken, await fleet.plan([next])])).not.toMatch(/swordfish|hunter22/)
})

import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import * as E from 'fp-ts/lib/Either.js'
import { expect, it } from 'vitest'
import { parse } from 'yaml'
import { overlayOf } from '../../../adapters/plan/overlay.js'
import { rehearse } from '../../../adapters/plan/rehearsal.js'
import { failureResponse, isWrite } from '../../../core/programs/wire.js'
import { app, asYaml, object, placement, secret, settings, web, widget, widgets } from './manifests.js'
import { servedWith } from './served.js'

const chosen = { labels: { placed: 'yes' } }
const byLabel = {
  resourceSelectors: [{ apiVersion: 'v1', kind: 'ConfigMap', labelSelector: { matchLabels: chosen.labels } }],
}

it('shows edits with deletions apart, stores nothing, and is what then happens', async () => {
  const fleet = await servedWith([
    { apply: [settings('a', { x: '1', y: '2' }, chosen), settings('b', {}, chosen), placement([], byLabel)] },
  ])
  const next = [
    settings('a', { x: '3' }, chosen),
    settings('b', {}),
    settings('c', { z: '4' }, chosen),
    placement([], byLabel),
  ]
  const list = async (cluster) => (await fleet.send(cluster, settings(), { verb: 'list' })).body
  const before = [await list('hub'), await list('eu')]
  expect(await fleet.plan(next)).toEqual({
    status: 3,
    text: `On the hub:
  ~ update ConfigMap default/a
  ~ update ConfigMap default/b
  + create ConfigMap default/c
  1 unchanged

eu:
  ~ update ConfigMap default/a (Placement default/web)
      - data.x: "1"
      + data.x: "3"
      - data.y: "2"
  + create ConfigMap default/c (Placement default/web)
      + metadata.labels.placed: "yes"
      + data.z: "4"

Deletions:
  eu:
    - delete ConfigMap default/b (Placement default/web)

Plan: 1 to create, 1 to update, 1 to delete.
`,
  })
  expect((await fleet.run('-f', 'next.yaml')).status).toBe(0)
  expect([await list('hub'), await list('eu')]).toEqual(before)

  for (const each of next) await fleet.apply(each)
  const held = async () => (await list('eu')).items.map(({ metadata, data }) => [metadata.name, data])
  await expect.poll(held, { timeout: 20_000 }).toEqual([
    ['a', { x: '3' }],
    ['c', { z: '4' }],
  ])
  expect((await fleet.plan(next)).status).toBe(0)
})

it('plans a namespace, a CRD and a placement that are only in the files', async () => {
  const fleet = await servedWith([
    { apply: web() },
    { cluster: 'eu', apply: widgets({ size: { type: 'integer' } }) },
  ])
  const next = [
    placement([web(), widget()]),
    web(),
    widget({ size: 2 }),
    widgets({ size: { type: 'integer' } }),
    object('v1', 'Namespace', 'shop'),
  ]
  const { lines, fields, applied, status } = await fleet.changes(next, '-n', 'shop')
  expect({ status, lines }).toEqual({
    status: 3,
    lines: ['eu create Namespace shop', 'eu create Deployment web', 'eu create Widget one'],
  })
  expect(fields).toEqual(
    expect.arrayContaining([
      { path: 'spec.size', after: 2 },
      { path: 'spec.revisionHistoryLimit', after: 10 },
    ]),
  )
  expect(applied.filter(({ unchecked }) => unchecked)).toMatchObject([
    { object: { kind: 'Widget', namespace: 'shop' } },
  ])
  expect(await fleet.plan([web({}, { replicas: -1 }), next.at(-1)], '-n', 'shop')).toMatchObject({
    status: 2,
    text: expect.stringContaining('spec.replicas'),
  })
})

it('takes a field that only the changed CRD knows', async () => {
  const [old, wider] = [
    { size: { type: 'integer' } },
    { size: { type: 'integer' }, colour: { type: 'string' } },
  ].map(widgets)
  const fleet = await servedWith([
    { cluster: 'eu', apply: wider },
    { apply: [old, widget({ size: 1 }), placement([widget()])] },
  ])
  const red = widget({ colour: 'red' })
  expect((await fleet.plan([red])).status).toBe(2)
  expect((await fleet.changes([wider, red])).fields).toEqual([
    { path: 'spec.colour', after: 'red' },
    { path: 'spec.size', before: 1 },
  ])
})

it('plans edits of a placement, and tells a conflict by its exit status', async () => {
  const members = ['eu', 'us'].map((name) => ({ name, labels: { region: name } }))
  const fleet = await servedWith(
    [{ apply: [web(), placement([web()])] }, { cluster: 'eu', apply: settings('theirs', { a: 'b' }) }],
    members,
  )
  const inEu = { clusterSelector: { matchLabels: { region: 'eu' } } }
  expect(await fleet.changes([placement([web()], inEu)])).toMatchObject({
    status: 3,
    lines: ['us delete Deployment web'],
  })
  expect(await fleet.changes([placement([settings()])])).toMatchObject({
    lines: ['eu delete Deployment web', 'us delete Deployment web'],
  })
  expect(await fleet.changes([settings('theirs', {}), placement([web(), settings()])])).toMatchObject({
    status: 4,
    lines: ['eu conflict ConfigMap theirs', 'us create ConfigMap theirs'],
  })
  expect((await fleet.plan([placement([web()], { revision: 9 })])).status).toBe(4)
  expect(await fleet.changes([settings('unplaced', {})])).toMatchObject({ status: 3, lines: [] })
  expect((await fleet.run('--detailed-exitcode')).status).toBe(0)
})

it("removes what another manager's file has dropped only if that manager is named", async () => {
  const fleet = await servedWith([
    { manager: 'flux', apply: [settings('a', { x: '1', y: '2' }), placement([settings()])] },
  ])
  expect((await fleet.changes([settings('a', { x: '1' })])).fields).toEqual([])
  expect((await fleet.changes([settings('a', { x: '1' })], '--field-manager', 'flux')).fields).toEqual([
    { path: 'data.y', before: '2' },
  ])
})

it('prints no Secret value, whatever the hub says', async () => {
  const fleet = await servedWith([{ apply: [secret({ key: 'swordfish' }), placement([secret()])] }])
  const next = secret({ key: 'hunter22' })
  const edit = await fleet.plan([next])
  expect(edit.text).toContain('+ data.key: (hidden)')
  const slips = [
    { ...next, strungData: next.stringData },
    { ...next, type: 'other' },
    { ...next, data: { key: 'hunter22!' } },
    { ...next, stringData: 'hunter22' },
  ]
  const texts = [edit.text, (await fleet.plan([next], '--json')).text]
  for (const slip of slips) {
    const { status, text } = await fleet.plan([slip])
    expect(status, text).toBe(2)
    texts.push(text)
  }
  expect(texts.join()).toMatch(/strungData.*for type.*not base64.*stringData: expected map/s)
  for (const value of ['swordfish', 'hunter22'])
    expect(texts.join()).not.toMatch(new RegExp(`${value}|${btoa(value)}`))
})

it("reads folders and several files, in the namespace of the hub's context", async () => {
  const fleet = await servedWith([])
  mkdirSync(join(fleet.folder, 'app'))
  fleet.write('app/a.yml', asYaml([settings('a', {})]))
  fleet.write('app/notes.txt', 'not a manifest')
  fleet.write(
    'b.json',
    JSON.stringify({
      apiVersion: 'v1',
      kind: 'List',
      items: [settings('b', {}), settings('a', { again: 'yes' })],
    }),
  )
  const kubeconfig = parse(fleet.served.kubeconfig)
  kubeconfig.contexts[0].context.namespace = 'kube-public'
  fleet.write('kubeconfig', JSON.stringify(kubeconfig))
  expect((await fleet.run('-f', 'app', '-f', 'b.json')).text).toContain(
    'On the hub:\n  + create ConfigMap kube-public/a\n  + create ConfigMap kube-public/b\n\n',
  )
})

it('names each cause of bad input', async () => {
  const fleet = await servedWith([])
  const refusal = (pattern) => ({ status: 2, text: expect.stringMatching(pattern) })
  expect(await fleet.plan([])).toEqual(refusal(/no objects in next.yaml/))
  expect(await fleet.run('-f', 'gone.yaml')).toEqual(refusal(/cannot read gone.yaml/))
  expect(await fleet.run('-n', 'shop')).toEqual(refusal(/--namespace goes with -f/))
  expect(await fleet.plan([widget({})])).toEqual(refusal(/^next.yaml:2:1: Widget one: .*no kind Widget/))
  expect(await fleet.plan([settings('a', {}, { namespace: 'shop' })])).toEqual(
    refusal(/namespaces "shop" not found/),
  )
  expect(await fleet.plan([settings('a', {}, { namespace: 'shop' })], '-n', 'other')).toEqual(
    refusal(/not in the namespace "other"/),
  )
  expect(await fleet.plan([web({ containers: [{ ...app, imagee: 'x' }] }), settings('No', {})])).toEqual(
    refusal(/^next.yaml:2:1: .*imagee.*\nnext.yaml:4:1: ConfigMap default\/No/),
  )
  await fleet.served.close()
  expect(await fleet.plan([web()])).toMatchObject({
    status: 1,
    text: expect.stringContaining('Incomplete plan'),
  })
})

it('sends no write but dry runs, and says so if it may not', async () => {
  const sent = []
  const ask = async (request) => {
    sent.push(request)
    if (request.verb === 'discover') return { status: 200, body: { namespaced: true } }
    if (request.verb === 'get')
      return request.name === 'old'
        ? { status: 200, body: settings('old', {}) }
        : failureResponse(404, 'NotFound', '')
    return failureResponse(403, 'Forbidden', 'User "ci" cannot create resource "configmaps"')
  }
  const result = await rehearse(
    ask,
    ['old', 'new'].map((name) => ({ object: settings(name, { a: 'b' }) })),
    { namespace: 'default' },
  )
  expect(result).toEqual(E.left({ unanswered: expect.stringContaining('a dry run needs the same rights') }))
  expect(sent.filter(isWrite).map(({ dryRun }) => dryRun)).toEqual([true, true])
})

it('shows an edited object once in a paged list, and refuses to guess at another version', () => {
  const scaler = (version, name, spec) =>
    object(`autoscaling/${version}`, 'HorizontalPodAutoscaler', name, { spec })
  const overlay = overlayOf({ objects: [scaler('v2', 'b', 'new')], kinds: [] })
  const page = (version, more, name) =>
    overlay(
      { verb: 'list', apiVersion: `autoscaling/${version}`, kind: 'HorizontalPodAutoscaler', ...more },
      { status: 200, body: { items: [{ metadata: { name }, spec: 'old' }] } },
    )
  const items = [page('v2', {}, 'a'), page('v2', { continue: 'x' }, 'b')].flatMap(({ body }) => body.items)
  expect(items.map(({ metadata, spec }) => [metadata.name, spec])).toEqual([
    ['a', 'old'],
    ['b', 'new'],
  ])
  expect(page('v1', {}, 'b').body.message).toContain('write it as autoscaling/v1')
})

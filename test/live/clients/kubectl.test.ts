import { serve } from 'fleetwright/node'
import { afterAll, expect, it, onTestFinished } from 'vitest'
import { configMap, deployment, widget, widgetDefinition } from '../../adapters/server/samples.js'
import { kubectlFor } from './kubectl.js'

const clusters = [{ name: 'hub' }, { name: 'eu' }]
const fleet = await serve({
  scenario: { version: 1, name: 'two', clusters, steps: [{ apply: configMap('first') }] },
})
const { run: kubectl, start, remove } = kubectlFor(fleet.kubeconfig)
afterAll(() => fleet.close().then(remove))
const container = (name) => ({ name, image: `${name}:1` })

it.each(['hub', 'eu'])('applies client-side on %s, merging lists by key', async (cluster) => {
  const on = (command, input?) => kubectl(`--context ${cluster} ${command}`, input)
  expect(await on('apply -f -', deployment('web', [container('a'), container('b')]))).toBe(
    'deployment.apps/web created\n',
  )
  expect(await on('apply -f -', deployment('web', [container('a'), container('b')]))).toBe(
    'deployment.apps/web unchanged\n',
  )
  await on(
    `patch deploy web -p ${JSON.stringify({ spec: { template: { spec: { containers: [container('c')] } } } })}`,
  )
  expect(await on('apply -f -', deployment('web', [container('a')]))).toBe('deployment.apps/web configured\n')
  expect(await on('get deploy web -o jsonpath={..containers[*].name}')).toBe('c a')
})

it('applies server-side, with conflicts', async () => {
  await kubectl('apply --server-side -f -', configMap('shared', { a: '1' }))
  const other = 'apply --server-side --field-manager other -f -'
  await expect(kubectl(other, configMap('shared', { a: '2' }))).rejects.toThrow('conflict with "kubectl"')
  await kubectl(`${other} --force-conflicts`, configMap('shared', { a: '2' }))
  expect(await kubectl('get cm shared -o jsonpath={.data.a}')).toBe('2')
})

it('validates, also in a List, and explains', async () => {
  const typo = { ...configMap('typo'), dta: {} }
  await expect(kubectl('apply -f -', typo)).rejects.toThrow('unknown field "dta"')
  await expect(kubectl('apply -f -', { apiVersion: 'v1', kind: 'List', items: [typo] })).rejects.toThrow(
    'unknown field "dta"',
  )
  expect(await kubectl('apply --validate=warn -f -', typo)).toContain('Warning: unknown field "dta"')
  await expect(kubectl('apply -f -', { ...typo, apiVersion: 'nowhere.example/v1' })).rejects.toThrow(
    'no matches for kind',
  )
  expect(await kubectl('explain deploy.spec.replicas')).toContain('replicas <integer>')
})

it('creates, scales, describes and deletes', async () => {
  await kubectl('create deployment api --image api:1 --port 80')
  await kubectl('scale deploy api --replicas 4')
  await kubectl('scale deploy api --current-replicas 4 --replicas 5')
  expect(await kubectl('get deploy api')).toMatch(
    /^NAME +READY +UP-TO-DATE +AVAILABLE +AGE\napi +0\/5 +0 +0 +\d+s\n$/,
  )
  const uid = await kubectl('get deploy api -o jsonpath={.metadata.uid}')
  const involvedObject = { apiVersion: 'apps/v1', kind: 'Deployment', namespace: 'default', name: 'api', uid }
  const event = { apiVersion: 'v1', kind: 'Event', metadata: { name: 'api.1' }, involvedObject }
  await kubectl('create -f -', { ...event, type: 'Warning', reason: 'Slow', message: 'it takes long' })
  expect(await kubectl('describe deploy api')).toMatch(/Events:.*Warning +Slow.*it takes long/s)
  expect(await kubectl('get all')).toContain('deployment.apps/api')
  await kubectl('delete deploy api --cascade=foreground')
  await expect(kubectl('get deploy api')).rejects.toThrow('NotFound')
})

it('watches, and deletes a namespace with what it holds', async () => {
  await kubectl('create namespace shop')
  await kubectl('-n shop create configmap one --from-literal a=b')
  const watcher = start('-n shop get cm -w --output-watch-events')
  onTestFinished(() => void watcher.kill())
  let shown = ''
  watcher.stdout!.on('data', (text) => (shown += text))
  await expect.poll(() => shown, { timeout: 30_000 }).toMatch(/ADDED +one +1/)
  await kubectl('-n shop create configmap two')
  await kubectl('delete namespace shop')
  await expect.poll(() => shown, { timeout: 30_000 }).toMatch(/ADDED +two +0.*DELETED +two/s)
  await expect(kubectl('get namespace shop')).rejects.toThrow('NotFound')
})

it('finds a custom resource by its short name, and prints its columns', async () => {
  await kubectl('apply -f -', widgetDefinition)
  await kubectl('wait --for condition=Established crd/widgets.example.com')
  await kubectl('apply -f -', widget)
  expect(await kubectl('apply -f -', { ...widget, spec: { ...widget.spec, size: 4 } })).toBe(
    'widget.example.com/box configured\n',
  )
  await kubectl('scale wd box --replicas 7')
  expect(await kubectl('get wd')).toMatch(/^NAME +SIZE +LID\nbox +7 +blue\n$/)
})

it('is told that logs and exec are not modelled', async () => {
  await kubectl('run shell --image shell:1')
  await expect(kubectl('logs shell')).rejects.toThrow('not modelled')
  await expect(kubectl('exec shell -- true')).rejects.toThrow('not modelled')
})

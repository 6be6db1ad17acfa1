// Each Widget gets a ConfigMap that follows its spec, and a seed that is made once. `bug` plants one of:
//   early-status   marks the Widget as seeded before it makes the seed
//   stale-list     takes a cached list's word that a Widget is gone
//   missed-delete  cleans up only after a Widget that it has seen go
//   sticky-colour  never takes a colour away
import console from 'node:console'
import { setTimeout as sleep } from 'node:timers/promises'

const WIDGETS = '/apis/example.com/v1/namespaces/default/widgets'
const MAPS = '/api/v1/namespaces/default/configmaps'
const RETRY_MS = 100

/** `api.send(method, path, body)` gives `{ status, body }`; `api.watch(path, version, hear)` lasts as long as the watch. */
export async function runController(api, bug, signal) {
  let widgets = new Map()
  const queue = new Set()
  let isWorking = false

  async function call(method, path, body, ...tolerated) {
    const answer = await api.send(method, path, body)
    if (answer.status < 300) return answer.body
    if (!tolerated.includes(answer.status)) throw new Error(`${method} ${path}: ${answer.status}`)
  }
  const create = (widget, part, data, ...tolerated) =>
    call(
      'POST',
      MAPS,
      {
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: { name: `${widget}-${part}`, labels: { widget } },
        data,
      },
      ...tolerated,
    )

  async function cleanUp(name) {
    if (bug !== 'stale-list' && (await call('GET', `${WIDGETS}/${name}`, undefined, 404))) return
    for (const part of ['seed', 'config']) await call('DELETE', `${MAPS}/${name}-${part}`, undefined, 404)
  }

  async function provide({ metadata: { name, generation }, spec, status }) {
    const data = { size: String(spec.size), colour: spec.colour }
    const colour = bug === 'sticky-colour' ? data.colour : (data.colour ?? null)
    if (!(await call('PATCH', `${MAPS}/${name}-config`, { data: { ...data, colour } }, 404)))
      await create(name, 'config', data)
    const seed = async () => {
      if (!status?.seeded && !(await call('GET', `${MAPS}/${name}-seed`, undefined, 404)))
        await create(name, 'seed', { seed: String(Math.random()) })
    }
    if (bug !== 'early-status') await seed()
    if (status?.observedGeneration !== generation) {
      const next = { seeded: true, size: spec.size, observedGeneration: generation }
      await call('PATCH', `${WIDGETS}/${name}/status`, { status: next }, 404)
    }
    if (bug === 'early-status') await seed()
  }

  async function enqueue(...names) {
    for (const name of names) queue.add(name)
    if (isWorking) return
    isWorking = true
    for (const name of queue) {
      if (signal?.aborted) return
      queue.delete(name)
      await (widgets.has(name) ? provide(widgets.get(name)) : cleanUp(name)).catch(async (error) => {
        console.log(`retrying ${name}: ${error.message}`)
        await sleep(RETRY_MS)
        queue.add(name)
      })
    }
    isWorking = false
  }

  // Like client-go, it lets the first list come from the server's cache.
  for (let query = '?resourceVersion=0'; !signal?.aborted; query = '') {
    try {
      const { items, metadata } = await call('GET', WIDGETS + query)
      const maps = bug === 'missed-delete' ? [] : (await call('GET', `${MAPS}?labelSelector=widget`)).items
      const known = [...widgets.keys(), ...maps.map((map) => map.metadata.labels.widget)]
      widgets = new Map(items.map((widget) => [widget.metadata.name, widget]))
      console.log(`listed ${items.length} widgets`)
      void enqueue(...known, ...widgets.keys())
      await api.watch(WIDGETS, metadata.resourceVersion, (type, widget) => {
        if (type === 'ERROR') return
        if (type === 'DELETED') widgets.delete(widget.metadata.name)
        else widgets.set(widget.metadata.name, widget)
        void enqueue(widget.metadata.name)
      })
    } catch (error) {
      if (!signal?.aborted) console.log(`listing again: ${error.message}`)
    }
    await sleep(RETRY_MS)
  }
}

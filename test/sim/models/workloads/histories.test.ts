import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isWrite, succeeded } from '../../../../core/programs/wire.js'
import { createSimulation } from '../../../../sim/world/simulation.js'
import { POD, template, workload } from './manifests.js'

const PODS_PER_NODE = 4
const lag = fc.constantFrom(0, 30, 2500)

/** Two nodes, whose models hear of every change `modelLagMs` late. */
function start(seed: number, modelLagMs: number, object) {
  const clusters = [{ name: 'hub', nodes: 2, podsPerNode: PODS_PER_NODE }]
  const { stage, run } = createSimulation({ clusters, controllers: [], seed, modelLagMs })
  const send = (request) => {
    const response = run(stage.request('hub', request))
    expect(succeeded(response), JSON.stringify(response.body)).toBe(true)
    return response.body as Record<string, never>
  }
  const ref = { apiVersion: object.apiVersion, kind: object.kind, ...object.metadata }
  const seen = {
    created: 0,
    writes: 0,
    errors: [],
    mostOnNode: 0,
    mostPods: 0,
    fewestReady: Infinity,
    mixed: false,
  }
  const pods = new Map()
  stage.observe((happening) => {
    if (happening.type === 'log' && happening.level !== 'debug') seen.errors.push(happening.message)
    if (happening.type !== 'request' || !isWrite(happening.request) || !succeeded(happening.response)) return
    const { kind, verb, name, subresource, body } = happening.request as never as Record<string, string>
    if (kind !== 'Lease') seen.writes++
    if (kind !== 'Pod') return
    if (verb === 'create' && !subresource) {
      seen.created++
      pods.set(happening.response.body['metadata'].name, { image: body['spec'].containers[0].image })
    } else if (subresource === 'binding') Object.assign(pods.get(name) ?? {}, { node: body['target'].name })
    else if (verb !== 'delete')
      Object.assign(pods.get(name) ?? {}, { ready: body['status'].phase === 'Running' })
    else if (body['gracePeriodSeconds'] === 0 || !pods.get(name)?.node) pods.delete(name)
    else pods.get(name).leaving = true
    const all = [...pods.values()]
    const active = all.filter(({ leaving }) => !leaving)
    for (const node of ['node-0', 'node-1'])
      seen.mostOnNode = Math.max(seen.mostOnNode, all.filter((pod) => pod.node === node).length)
    seen.mostPods = Math.max(seen.mostPods, active.length)
    seen.fewestReady = Math.min(seen.fewestReady, active.filter(({ ready }) => ready).length)
    seen.mixed ||= new Set(all.map(({ image }) => image)).size > 1
  })
  stage.start()
  send({ verb: 'create', ...ref, body: object })
  return {
    seen,
    wait: (durationMs: number) => run(stage.wait(durationMs)),
    change: (spec) => send({ verb: 'patch', patchType: 'merge', ...ref, body: { spec } }),
    status: () => send({ verb: 'get', ...ref }).status,
    images: () =>
      (send({ verb: 'list', ...POD }).items as never[]).map((pod) => pod['spec']['containers'][0]['image']),
  }
}

test('any history ends with the wanted pods, never over-fills a node, and then writes nothing', () => {
  const kinds = fc.constantFrom<[string, object]>(
    ['Deployment', {}],
    ['Deployment', { strategy: { type: 'Recreate' } }],
    ['StatefulSet', { podManagementPolicy: 'Parallel' }],
  )
  const step = fc.record({
    replicas: fc.nat(11),
    version: fc.nat(2),
    waitMs: fc.constantFrom(0, 5, 1010, 8000),
  })
  fc.assert(
    fc.property(
      fc.nat(),
      lag,
      kinds,
      fc.array(step, { maxLength: 5 }),
      (seed, lagMs, [kind, spec], steps) => {
        const world = start(seed, lagMs, workload(kind, 'web', spec))
        for (const { replicas, version, waitMs } of steps) {
          world.change({ replicas, ...template(version) })
          world.wait(waitMs)
        }
        world.change({ replicas: 5, ...template(1) })
        world.wait(240_000)
        expect(world.images()).toEqual(Array(5).fill('app:1'))
        expect(world.status()).toMatchObject({ replicas: 5, updatedReplicas: 5, availableReplicas: 5 })
        const { writes } = world.seen
        world.wait(60_000)
        expect(world.seen).toMatchObject({ writes, errors: [] })
        expect(world.seen.mostOnNode).toBeLessThanOrEqual(PODS_PER_NODE)
      },
    ),
    { numRuns: 15 },
  )
})

test('a rolling update keeps within its surge and unavailability, and makes each pod once', () => {
  fc.assert(
    fc.property(fc.nat(), lag, fc.nat(3), fc.nat(3), (seed, lagMs, maxSurge, maxUnavailable) => {
      fc.pre(maxSurge + maxUnavailable > 0)
      const strategy = { rollingUpdate: { maxSurge, maxUnavailable } }
      const world = start(seed, lagMs, workload('Deployment', 'web', { replicas: 5, strategy }))
      world.wait(60_000)
      world.seen.fewestReady = Infinity
      world.change(template(2))
      world.wait(240_000)
      expect(world.images()).toEqual(Array(5).fill('app:2'))
      expect(world.seen.created).toBe(10)
      expect(world.seen.mostPods).toBeLessThanOrEqual(5 + maxSurge)
      expect(world.seen.fewestReady).toBeGreaterThanOrEqual(5 - maxUnavailable)
    }),
    { numRuns: 10 },
  )
})

test.each([0, 2500])('Recreate never runs two templates at once, %i ms behind', (lagMs) => {
  const world = start(
    1,
    lagMs,
    workload('Deployment', 'web', { replicas: 3, strategy: { type: 'Recreate' } }),
  )
  world.wait(60_000)
  world.change(template(2))
  world.wait(60_000)
  expect(world.images()).toEqual(Array(3).fill('app:2'))
  expect(world.seen.mixed).toBe(false)
})

test.each([0, 2500])('a StatefulSet replaces one pod at a time, %i ms behind', (lagMs) => {
  const world = start(1, lagMs, workload('StatefulSet', 'db', { replicas: 3 }))
  world.wait(60_000)
  world.seen.fewestReady = Infinity
  world.change(template(2))
  world.wait(120_000)
  expect(world.images()).toEqual(Array(3).fill('app:2'))
  expect(world.seen).toMatchObject({ fewestReady: 2, created: 6 })
})

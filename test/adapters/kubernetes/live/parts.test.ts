import { expect, test } from 'vitest'
import { sendMutated, RequestsInFlight } from '../../../../adapters/kubernetes/live/requests-in-flight.js'
import { Traffic } from '../../../../adapters/kubernetes/live/traffic.js'
import { PlayDriver } from '../../../../adapters/kubernetes/live/play-driver.js'
import { Timers } from '../../../../core/runtime/io/timers.js'

const configMap = { apiVersion: 'v1', kind: 'ConfigMap' }
const OK = { status: 200, body: {} }
const tick = () => new Promise((resolve) => setImmediate(resolve))

test('traffic is not quiet until a write has come back on the watch, and Leases do not count', () => {
  const clock = new Timers(0)
  const pass = (ms: number) => {
    const end = clock.now() + ms
    while (clock.fireNext(end));
    clock.advanceTo(end)
  }
  const traffic = new Traffic(clock)
  traffic.begin({ kind: 'Lease' })
  expect(traffic.quiet()).toBe(true)
  const watch = traffic.follow('hub', { ...configMap, resourceVersion: '5' })
  const written = { metadata: { resourceVersion: '6' } }
  traffic.wrote('hub', configMap, { status: 200, body: written })
  pass(1000)
  expect(traffic.quiet()).toBe(false)
  watch.saw(written)
  pass(200)
  expect(traffic.quiet()).toBe(true)
})

test('after a crash, the successor waits for the requests that were sent', async () => {
  const sent: string[] = []
  let release = () => {}
  const released = new Promise<void>((resolve) => (release = resolve))
  const client = {
    async sendOnce({ name }: { verb: string; name?: string }) {
      sent.push(name!)
      await released
      return OK
    },
  }
  const inFlight = new RequestsInFlight()
  const send = (name: string) => inFlight.send(client, { verb: 'delete', ...configMap, name })
  const names = Array.from({ length: 20 }, (_, index) => String(index))
  names.forEach(send)
  inFlight.crash()
  const successor = send('successor')
  await tick()
  expect(sent).toEqual(names)
  release()
  await successor
  expect(sent.at(-1)).toBe('successor')
})

test('a mutation merges lists by key in an object, and follows a patch', async () => {
  const sent: unknown[] = []
  const send = async (request) => (sent.push(request), OK)
  const spec = (...containers: object[]) => ({ spec: { containers } })
  const pod = { verb: 'patch', apiVersion: 'v1', kind: 'Pod', name: 'web' } as const
  const mutations = [spec({ name: 'web', tty: true })]
  await sendMutated(
    { ...pod, patchType: 'apply', body: spec({ name: 'web', image: 'web' }), mutations },
    send,
  )
  await sendMutated({ ...pod, patchType: 'json', body: [], mutations }, send)
  expect(sent).toEqual([
    { ...pod, patchType: 'apply', body: spec({ name: 'web', image: 'web', tty: true }) },
    { ...pod, patchType: 'json', body: [] },
    { ...pod, patchType: 'strategic', body: mutations[0] },
  ])
})

test('nothing reaches the controllers while the user awaits an answer', async () => {
  const driver = new PlayDriver()
  const order: string[] = []
  function* play() {
    driver.post(() => order.push('event'))
    driver.holdFor(tick(), () => order.push('answer'))
    yield { until: () => order.includes('answer'), deadlineMs: Infinity }
    order.push('next step')
    yield { until: () => order.includes('event'), deadlineMs: Infinity }
  }
  await driver.run(play())
  expect(order).toEqual(['answer', 'next step', 'event'])
})

import { createApiServer } from '../../../sim/apiserver/server.js'
import { seededRandom } from '../../../sim/world/random.js'

const configMaps = { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'default' }

/** A server with a clock that the test moves, and shorthands for requests. */
export function startServer(options = {}) {
  const clock = { nowMs: Date.UTC(2025, 0, 1) }
  const server = createApiServer({ now: () => clock.nowMs, random: seededRandom(1), ...options })
  const send = (verb, request = {}) => server.handle({ ...configMaps, verb, ...request })
  return {
    server,
    clock,
    send,
    create: (name, metadata = {}, fields = {}) =>
      send('create', { body: { metadata: { name, ...metadata }, ...fields } }),
    merge: (name, body, request = {}) => send('patch', { name, body, patchType: 'merge', ...request }),
    watch(request = {}) {
      const events = []
      const cancel = server.watch({ ...configMaps, ...request }, (event) => events.push(event))
      const seen = () =>
        events.map((event) =>
          `${event.type} ${event.object?.metadata.name ?? event.response?.status ?? ''}`.trim(),
        )
      return { events, cancel, seen }
    },
  }
}

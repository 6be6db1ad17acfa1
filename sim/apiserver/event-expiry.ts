import type { Backend } from './requests/calls/call.js'

const EVENT = { apiVersion: 'v1', kind: 'Event' }
const HOUR_MS = 3_600_000
/** As `--event-ttl=24h`. The usual hour would take events from under a long scenario's expectations. */
const TTL_MS = 24 * HOUR_MS

/** Gives a function that deletes the Events whose last write is a day old, looking once an hour. */
export function eventExpiry(backend: Backend): (nowMs: number) => void {
  const marks: { readonly timeMs: number; readonly version: number }[] = []
  return (nowMs) => {
    const { store, catalog } = backend
    if (nowMs - (marks.at(-1)?.timeMs ?? -Infinity) < HOUR_MS) return
    marks.push({ timeMs: nowMs, version: store.version })
    const due = marks.splice(0, marks.findLastIndex(({ timeMs }) => nowMs - timeMs >= TTL_MS) + 1).at(-1)
    const definition = catalog.find(EVENT)
    if (!due || !definition) return
    for (const { object } of store.table(definition.storage).rows('')) {
      const { namespace = '', name, resourceVersion } = object.metadata
      if (Number(resourceVersion) <= due.version) backend.commit(definition, namespace, name, undefined)
    }
  }
}

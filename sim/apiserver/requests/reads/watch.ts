import { deepFreeze } from '../../../../core/objects/json/fields.js'
import type { KubeObject, Labels, ObjectMeta } from '../../../../core/objects/object.js'
import type { Cancel } from '../../../../core/runtime/io/transport.js'
import type { WatchEvent } from '../../../../core/programs/wire.js'
import type { MarkedWatch } from '../../contract/api-server.js'
import type { KindDefinition } from '../../contract/kind-rules.js'
import { expired, unclassified } from '../../contract/refusal.js'
import type { Change, Table, Watcher } from '../../storage/table.js'
import { type Backend, present, shown, withVersion } from '../calls/call.js'
import { type Filter, filterOf } from './selection.js'
import { parseRequestedVersion } from '../calls/versions.js'
import { inOrder, type Step } from './watch-queue.js'

function selected(
  definition: KindDefinition,
  filter: Filter | undefined,
  stored: KubeObject | undefined,
): KubeObject | undefined {
  const object = stored && present(definition, stored)
  return object && (!filter || filter(object)) ? shown(definition, object) : undefined
}

/** Entering the selection is an addition. Leaving it is a deletion, of the state that was last selected. */
function eventOf(
  definition: KindDefinition,
  filter: Filter | undefined,
  change: Change,
): WatchEvent | undefined {
  const after = selected(definition, filter, change.after)
  // Without a filter, the earlier state need not be converted.
  const before = after && !filter ? change.before : selected(definition, filter, change.before)
  if (after) return { type: before ? 'MODIFIED' : 'ADDED', object: after }
  return before && { type: 'DELETED', object: withVersion(before, change.version) }
}

function backlogOf(table: Table, namespace: string, version: number): readonly Change[] {
  if (version === 0)
    return table.rows(namespace).map(({ key, object }) => ({ after: object, key, namespace, version }))
  if (version < table.oldestVersion)
    throw expired(`too old resource version: ${version} (${table.oldestVersion})`)
  return table.changesAfter(namespace, version)
}

function subscribe(table: Table, watcher: Watcher): Cancel {
  const watchers = table.watchers.get(watcher.namespace) ?? new Set()
  table.watchers.set(watcher.namespace, watchers.add(watcher))
  return () => {
    if (watchers.delete(watcher) && watchers.size === 0) table.watchers.delete(watcher.namespace)
  }
}

function bookmarkOf({ served }: KindDefinition, version: number, annotations?: Labels): WatchEvent {
  const metadata = { resourceVersion: String(version), ...(annotations && { annotations }) } as ObjectMeta
  return {
    type: 'BOOKMARK',
    object: deepFreeze({ kind: served.kind, apiVersion: served.apiVersion, metadata }),
  }
}

const eventsOf =
  (changes: readonly Change[], filter: Filter | undefined): Step =>
  (definition) => {
    definition.rules.view?.prepare?.(changes.flatMap(({ before, after }) => after ?? before ?? []))
    return changes.map((change) => eventOf(definition, filter, change))
  }

export function startWatch(
  { store, switchboard }: Backend,
  definition: KindDefinition,
  request: MarkedWatch,
  deliver: (event: WatchEvent) => void,
): Cancel {
  const table = store.table(definition.storage)
  const namespace = definition.served.namespaced ? (request.namespace ?? '') : ''
  const filter = filterOf(definition, request)
  const version = parseRequestedVersion(request.resourceVersion, unclassified)
  const backlog = backlogOf(table, namespace, version)
  const since = Math.max(version, store.version)
  let isOpen = true
  const send = (event: WatchEvent | undefined): boolean => {
    if (isOpen && event) deliver(event)
    if (event?.type === 'END') cancel()
    return isOpen
  }
  const cancel = (): void => {
    isOpen = false
    unsubscribe()
  }
  const enqueue = inOrder(switchboard, definition, send)
  const unsubscribe = subscribe(table, {
    namespace,
    notify(change) {
      if (change.version <= since) return
      if (definition.conversion) enqueue(eventsOf([change], filter))
      else send(eventOf(definition, filter, change))
    },
    bookmark() {
      if (!request.allowWatchBookmarks || store.version < since) return
      const bookmark = bookmarkOf(definition, store.version)
      store.later(() => enqueue(() => [bookmark]))
    },
    close: () => store.later(() => send({ type: 'END', response: { status: 200, body: undefined } })),
  })
  enqueue(eventsOf(backlog, filter))
  if (request.marksBacklog)
    enqueue(() => [bookmarkOf(definition, since, { 'k8s.io/initial-events-end': 'true' })])
  return cancel
}

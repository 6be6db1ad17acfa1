import { deepFreeze } from '../../../../core/objects/json/fields.js'
import type { KubeObject, ObjectMeta } from '../../../../core/objects/object.js'
import type { Cancel } from '../../../../core/runtime/io/transport.js'
import type { WatchEvent, WatchRequest } from '../../../../core/programs/wire.js'
import type { KindDefinition } from '../../contract/kind-rules.js'
import { expired, unclassified } from '../../contract/refusal.js'
import type { Change, Table, Watcher } from '../../storage/table.js'
import { type Backend, present, shown, withVersion } from '../calls/call.js'
import { type Filter, filterOf } from './selection.js'
import { parseRequestedVersion } from '../calls/versions.js'

/** Entering the selection is an addition. Leaving it is a deletion, of the state that was last selected. */
function eventOf(
  definition: KindDefinition,
  filter: Filter | undefined,
  change: Change,
): WatchEvent | undefined {
  const selected = (stored: KubeObject | undefined): KubeObject | undefined => {
    const object = stored && present(definition, stored)
    return object && (!filter || filter(object)) ? shown(definition, object) : undefined
  }
  const [before, after] = [selected(change.before), selected(change.after)]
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

export function startWatch(
  { store }: Backend,
  definition: KindDefinition,
  request: WatchRequest,
  deliver: (event: WatchEvent) => void,
): Cancel {
  const { apiVersion, kind, namespaced } = definition.served
  const table = store.table(definition.storage)
  const namespace = namespaced ? (request.namespace ?? '') : ''
  const filter = filterOf(definition, request)
  const version = parseRequestedVersion(request.resourceVersion, unclassified)
  const backlog = backlogOf(table, namespace, version)
  const since = Math.max(version, store.version)
  let isOpen = true
  const send = (event: WatchEvent | undefined): void => {
    if (isOpen && event) deliver(event)
  }
  const cancel = (): void => {
    isOpen = false
    unsubscribe()
  }
  const unsubscribe = subscribe(table, {
    namespace,
    notify(change) {
      if (change.version > since) send(eventOf(definition, filter, change))
    },
    bookmark() {
      if (!request.allowWatchBookmarks || store.version < since) return
      const metadata = { resourceVersion: String(store.version) } as ObjectMeta
      store.later(() => send({ type: 'BOOKMARK', object: deepFreeze({ kind, apiVersion, metadata }) }))
    },
    close() {
      store.later(() => {
        send({ type: 'END', response: { status: 200, body: undefined } })
        cancel()
      })
    },
  })
  for (const change of backlog) send(eventOf(definition, filter, change))
  return cancel
}

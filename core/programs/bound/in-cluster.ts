import { apply, type ClusterOption, create, get, list, patch, remove, update } from '../client.js'
import type { Interest } from '../effects.js'
import { withFinalizer } from '../lifecycle/finalizer.js'
import { follow, recordEvent } from '../program.js'
import { reportStatus } from '../status/report-status.js'

/** The requests, and the programs that make them, with one cluster in place of the default. */
export interface ClusterClient {
  readonly get: typeof get
  readonly list: typeof list
  readonly create: typeof create
  readonly update: typeof update
  readonly apply: typeof apply
  readonly patch: typeof patch
  readonly remove: typeof remove
  readonly follow: typeof follow
  readonly recordEvent: typeof recordEvent
  readonly reportStatus: typeof reportStatus
  readonly withFinalizer: typeof withFinalizer
}

/** Gives the requests, bound to one cluster. That holds for a target of another cluster too. */
export function inCluster(name: string): ClusterClient {
  if (typeof name !== 'string' || name === '')
    throw new TypeError(
      `inCluster: name must be a cluster's name, not ${name === '' ? 'empty' : typeof name}`,
    )
  const here = (options: ClusterOption = {}): ClusterOption => {
    if (options.cluster === undefined || options.cluster === name) return { ...options, cluster: name }
    throw new TypeError(
      `inCluster: this client is bound to ${name}, but options.cluster is ${options.cluster}`,
    )
  }
  const bound = <F extends (...given: never[]) => unknown>(program: F, optionsAt: number): F =>
    ((...given: unknown[]) => {
      given[optionsAt] = here(given[optionsAt] as ClusterOption | undefined)
      return program(...(given as never[]))
    }) as unknown as F
  return {
    get: bound(get, 1),
    list: bound(list, 1),
    create: bound(create, 1),
    update: bound(update, 1),
    apply: bound(apply, 1),
    patch: bound(patch, 2),
    remove: bound(remove, 1),
    follow: (...interests) => follow(...interests.map((each): Interest => ({ ...each, cluster: name }))),
    recordEvent: bound(recordEvent, 2),
    reportStatus: bound(reportStatus, 2),
    withFinalizer: bound(withFinalizer, 3),
  }
}

import { apply, type Controller, get, log, renderError } from 'fleetwright'
import { pruneRevisions, readRevision, selectResources, snapshotIfOutdated } from 'fleetwright'

const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' }

/** Keeps revisions of an app's ConfigMaps, and notes the latest on its Deployment. */
export const historian: Controller = {
  name: 'historian',
  watches: [{ apiVersion: 'apps/v1', kind: 'Deployment' }],
  *reconcile(target) {
    const owner = yield* get(target)
    if (!owner || owner.metadata.deletionTimestamp) return
    const { apiVersion, kind, namespace, name } = target
    const selector = { ...CONFIG_MAP, labelSelector: { matchLabels: { app: name } } }
    const selected = yield* selectResources([selector], { namespace })
    if (selected._tag === 'Left') return yield* log('warn', renderError(selected.left))

    const latest = yield* snapshotIfOutdated(owner, selected.right)
    if (latest._tag === 'Left') return yield* log('warn', renderError(latest.left))
    yield* pruneRevisions(owner, { limit: 1 })

    const revision = yield* readRevision(owner, latest.right.index)
    if (revision._tag === 'Left') return yield* log('warn', renderError(revision.left))
    const { index, resources } = revision.right
    const config = `revision ${index}: ${resources.map((x) => x.metadata.name).join(', ')}`
    if (owner.metadata.annotations?.config === config) return
    yield* apply({ apiVersion, kind, metadata: { namespace, name, annotations: { config } } })
  },
}

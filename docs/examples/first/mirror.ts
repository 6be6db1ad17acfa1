import { apply, type Controller, get, remove } from 'fleetwright'

const mirror: Controller = {
  name: 'mirror',
  watches: [{ apiVersion: 'v1', kind: 'ConfigMap', namespace: 'default' }],
  *reconcile({ apiVersion, kind, namespace, name }) {
    const copy = { apiVersion, kind, metadata: { namespace, name } }
    const source = yield* get(copy, { live: true })
    if (source) yield* apply({ ...copy, data: source.data }, { cluster: 'eu' })
    else yield* remove(copy, { cluster: 'eu' })
  },
}

export const controllers = [mirror]

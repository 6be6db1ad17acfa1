import { all, apply, type Controller, fleet, get, remove } from 'fleetwright'

const shared = { apiVersion: 'v1', kind: 'ConfigMap', labelSelector: 'share=yes' }

const mirror: Controller = {
  name: 'mirror',
  watches: [shared],
  *reconcile({ apiVersion, kind, namespace, name }) {
    const copy = { apiVersion, kind, metadata: { namespace, name, labels: { share: 'yes' } } }
    const source = yield* get(copy, { live: true })
    const { members } = yield* fleet()
    function* sync(cluster: string) {
      if (source?.metadata.labels?.share === 'yes') yield* apply({ ...copy, data: source.data }, { cluster })
      else {
        const old = yield* get(copy, { cluster, live: true })
        if (old?.metadata.labels?.share === 'yes') yield* remove(old, { cluster })
      }
    }
    yield* all(members.map((member) => sync(member.name)))
  },
}

export const controllers = [mirror]

import { all, apply, type Controller, fleet, get } from 'fleetwright'

export const copier: Controller = {
  name: 'copier',
  watches: [{ apiVersion: 'v1', kind: 'ConfigMap', labelSelector: 'share=yes' }],
  *reconcile(target) {
    const source = yield* get(target)
    if (source?.metadata.labels?.share !== 'yes') return
    const { apiVersion, kind, namespace, name } = target
    const copy = { apiVersion, kind, metadata: { namespace, name }, data: source.data }
    const { members } = yield* fleet()
    yield* all(members.map((member) => apply(copy, { cluster: member.name })))
  },
}

import fc from 'fast-check'
import type { HistoryGenerator, Invariant } from 'fleetwright/fuzz'
import { Secret, StatefulSet } from 'fleetwright/kinds'
import { Database } from './database.js'

export { controllers } from './main.js'

const name = fc.constantFrom('orders', 'users')
const spec = fc.record({ version: fc.constantFrom('16', '17'), replicas: fc.integer({ min: 1, max: 3 }) })

/** What users do. The fuzzer adds crashes, partitions, stale caches and failed requests. */
export const generators: HistoryGenerator[] = [
  {
    name: 'databases',
    setting: { clusters: [{ name: 'hub' }] },
    actions: {
      edit: fc
        .tuple(name, spec)
        .map(([name, spec]) => ({ apply: { ...Database, metadata: { name }, spec } })),
      remove: name.map((name) => ({ delete: { ...Database, metadata: { name } } })),
      removeServers: name.map((name) => ({ delete: { ...StatefulSet, metadata: { name } } })),
    },
  },
]

export const invariants: Invariant[] = [
  {
    name: 'password-stays',
    afterWrite({ before, after }) {
      if (after?.kind === 'Secret' && before && JSON.stringify(before.data) !== JSON.stringify(after.data))
        return `the password in ${after.metadata.name} was replaced`
    },
  },
  {
    name: 'children-match',
    atRest(fleet) {
      for (const { metadata, spec } of fleet.list(Database)) {
        const { namespace, name } = metadata
        if (!fleet.get({ ...Secret, namespace, name: `${name}-password` })) return `${name} has no password`
        if (fleet.get({ ...StatefulSet, namespace, name })?.spec?.replicas !== spec.replicas)
          return `${name} does not have ${spec.replicas} servers`
      }
    },
  },
]

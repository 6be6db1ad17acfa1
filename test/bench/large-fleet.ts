import type { KubeObject } from '../../core/objects/object.js'
import type * as Sim from '../../sim/index.js'
import { builtSim } from './package-under-test.js'

export const { simulate } = await builtSim()

export const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' }
export const PLACEMENT = { apiVersion: 'fleetwright.dev/v1alpha1', kind: 'Placement' }

export const times = <A>(count: number, make: (index: number) => A): A[] =>
  Array.from({ length: count }, (_, index) => make(index))

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN

/** Processor time, which other programs on the machine disturb less than they do the clock. */
export function cpuMsOf(work: () => void): number {
  const before = process.cpuUsage()
  work()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1000
}

/** A hub, and members that are dealt into groups by the label `group`. */
export const fleetOf = (members: number, groups = 1): Sim.Fleet =>
  simulate({
    clusters: [
      'hub',
      ...times(members, (i) => ({ name: `member-${i}`, labels: { group: `g${i % groups}` } })),
    ],
  })

export const namespaceNamed = (name: string): KubeObject => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name },
})

export const configMap = (namespace: string, name: string, app: string, value = 'first'): KubeObject => ({
  ...CONFIG_MAP,
  metadata: { namespace, name, labels: { app } },
  data: { value },
})

export const placement = (namespace: string, name: string, spec: object): KubeObject => ({
  ...PLACEMENT,
  metadata: { namespace, name },
  spec,
})

export const byLabel = (app: string, kind = CONFIG_MAP): object => ({
  ...kind,
  labelSelector: { matchLabels: { app } },
})

/** Counts on the members themselves, so that a run that did less work cannot pass for a fast one. */
export function requireCopies(
  fleet: Sim.Fleet,
  members: number,
  expected: number,
  kinds = [CONFIG_MAP],
): void {
  let found = 0
  for (let i = 0; i < members; i++)
    for (const kind of kinds)
      found += fleet.list(kind, { cluster: `member-${i}`, labelSelector: 'app' }).length
  if (found !== expected) throw new Error(`the members hold ${found} copies, not ${expected}`)
}

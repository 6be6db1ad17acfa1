import { own, valueAt } from '../objects/json/fields.js'
import type { SchedulingAdapter, SchedulingCluster } from './adapter.js'
import { autoscalerAdapter } from './autoscaler.js'
import { replicaAdapter } from './replicas.js'

/** A built-in adapter's schedule: some tables of counts by member. */
type Tables = Readonly<Record<string, Readonly<Record<string, number>> | undefined>>

/** Each table, and the field of `spec` that it sets. The first holds the shares. */
export type Layout = readonly (readonly [table: string, field: string])[]

export function layoutOf(adapter: SchedulingAdapter): Layout | undefined {
  if (adapter === replicaAdapter) return [['plan', 'replicas']]
  if (adapter !== autoscalerAdapter) return undefined
  return [
    ['maxima', 'maxReplicas'],
    ['minima', 'minReplicas'],
  ]
}

export function runningOn({ observed }: SchedulingCluster, field: string): number {
  const count = valueAt(observed, 'spec', field)
  return typeof count === 'number' ? count : 0
}

/** By member, its count in each table of the layout. */
export type Rows = Map<string, readonly number[]>

export const rowOf = (schedule: unknown, layout: Layout, name: string): number[] =>
  layout.map(([table]) => own((schedule as Tables)[table], name) ?? 0)

export const shareIn = (row: readonly number[] | undefined): number => row?.[0] ?? 0

export function withRows(schedule: unknown, layout: Layout, rows: Rows): Tables {
  const tables = layout.map(([table], index) => {
    const counts = [...rows].map(([name, row]) => [name, row[index] ?? 0] as const)
    return [table, { ...(schedule as Tables)[table], ...Object.fromEntries(counts) }] as const
  })
  return { ...(schedule as Tables), ...Object.fromEntries(tables) }
}

import type { FieldSet } from './field-set.js'

/** The fields of an event whose name in `events.k8s.io/v1` differs from that in `v1`. */
export const CORE_EVENT_NAMES: ReadonlyMap<string, string> = new Map([
  ['regarding', 'involvedObject'],
  ['note', 'message'],
  ['reportingController', 'reportingComponent'],
  ['deprecatedSource', 'source'],
  ['deprecatedFirstTimestamp', 'firstTimestamp'],
  ['deprecatedLastTimestamp', 'lastTimestamp'],
  ['deprecatedCount', 'count'],
])

const steps = [...CORE_EVENT_NAMES].map(([events, core]) => [`f:${events}`, `f:${core}`] as const)
const RENAMED_STEPS = new Map([
  ['events.k8s.io/v1 v1', new Map<string, string>(steps)],
  ['v1 events.k8s.io/v1', new Map<string, string>(steps.map(([events, core]) => [core, events]))],
])

/** The same fields as another version names them. Only events have versions that differ in that. */
export function inVersion(fields: FieldSet, from: string | undefined, to: string | undefined): FieldSet {
  const renamed = from === to ? undefined : RENAMED_STEPS.get(`${from} ${to}`)
  if (!fields || !renamed) return fields
  return Object.fromEntries(Object.entries(fields).map(([step, child]) => [renamed.get(step) ?? step, child]))
}

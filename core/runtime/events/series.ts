import { extended } from '../../objects/json/fields.js'
import { type KubeObject, refOf } from '../../objects/object.js'
import { formatMicroTime } from '../../objects/text/time.js'
import type { ResourceRequest } from '../../programs/wire.js'

/** A reporting controller's name may be longer. */
const MAX_FIELD_MANAGER_LENGTH = 128

/** One Event object and its repeats. */
export interface Series {
  event: KubeObject
  count: number
  lastMs: number
  /** The count that the server is known to have; 0 if it may not have the event. */
  stored: number
  /** Whether a try has ended without telling if it landed. */
  mayHaveLanded?: boolean
}

/** The write that brings a server up to the series' count. Sending it twice does no harm. */
export function requestFor({ event, count, lastMs, stored }: Series): ResourceRequest {
  const series = { count, lastObservedTime: formatMicroTime(lastMs) }
  const fieldManager = String(event['reportingController']).slice(0, MAX_FIELD_MANAGER_LENGTH)
  const target = extended(refOf(event), { fieldManager })
  if (stored > 0) return { verb: 'patch', patchType: 'merge', ...target, body: { series } }
  return { verb: 'create', ...target, body: count > 1 ? { ...event, series } : event }
}

import { groupKind } from '../../core/objects/object.js'
import { type ApiRequest, isWrite } from '../../core/programs/wire.js'

const BACKGROUND_KINDS = new Set(['/Event', 'events.k8s.io/Event', 'coordination.k8s.io/Lease'])

/** Leases and Events are written by a settled fleet too, so they break no quiet and time no crash. */
export const isCountedWrite = (request: ApiRequest): boolean =>
  isWrite(request) && !BACKGROUND_KINDS.has(groupKind(request))

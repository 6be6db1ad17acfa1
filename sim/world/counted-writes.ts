import { groupKind, type Kind } from '../../core/objects/object.js'
import { type ApiRequest, isWrite } from '../../core/programs/wire.js'

const BACKGROUND_KINDS = new Set(['/Event', 'events.k8s.io/Event', 'coordination.k8s.io/Lease'])

/** Leases and Events are written by a settled fleet too. */
export const isBackground = (kind: Kind): boolean => BACKGROUND_KINDS.has(groupKind(kind))

export const isUnsettledWrite = (request: ApiRequest): boolean => isWrite(request) && !isBackground(request)

/** What breaks a scenario's quiet, and times its crash. A FleetMember only tells who answers, as a Lease does. */
export const isCountedWrite = (request: ApiRequest): boolean =>
  isUnsettledWrite(request) && groupKind(request) !== 'fleetwright.dev/FleetMember'

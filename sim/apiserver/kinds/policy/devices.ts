import { valueAt } from '../../../../core/objects/json/fields.js'
import { fieldsAt } from '../generic/hooks.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { fixedFields } from '../generic/fixed-fields.js'
import { keepMetadata } from '../generic/status-writes.js'

interface Amount {
  allocationMode?: string
  count?: number
}
interface DeviceRequest {
  exactly?: Amount
  firstAvailable?: Amount[]
}

function defaultRequests(claimSpec: unknown): void {
  for (const request of (valueAt(claimSpec, 'devices', 'requests') ?? []) as DeviceRequest[]) {
    for (const amount of [...(request.exactly ? [request.exactly] : []), ...(request.firstAvailable ?? [])]) {
      amount.allocationMode ||= 'ExactCount'
      if (amount.allocationMode === 'ExactCount') amount.count ||= 1
    }
  }
}

export const resourceClaimRules: KindRules = {
  defaults: (draft) => defaultRequests(draft.spec),
  prepare: keepMetadata,
  validate: fixedFields(['spec']),
}

export const resourceClaimTemplateRules: KindRules = {
  defaults: (draft) => defaultRequests(valueAt(draft, 'spec', 'spec')),
  validate: fixedFields(['spec']),
}

export const resourceSliceRules: KindRules = {
  selectableFields: fieldsAt('spec.nodeName', 'spec.driver'),
  validate: fixedFields(['spec.pool.name', 'spec.driver', 'spec.nodeName']),
}

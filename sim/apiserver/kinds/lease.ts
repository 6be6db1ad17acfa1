import type { Fields } from '../../../core/objects/json/fields.js'
import type { KindRules } from '../contract/kind-rules.js'
import { checkedBy } from './generic/findings.js'

export const leaseRules: KindRules = {
  prepare(draft) {
    // Coordinated leader election is switched off in 1.34.
    const { strategy, preferredHolder, ...spec } = draft.spec as Fields
    draft.spec = spec
  },
  validate: checkedBy((found, lease) => {
    const spec = lease.spec as Record<string, number>
    found.positive('spec.leaseDurationSeconds', spec.leaseDurationSeconds)
    found.notNegative('spec.leaseTransitions', spec.leaseTransitions)
  }),
}

import type { Fields } from '../../../core/objects/json/fields.js'
import { NO_ERRORS, invalid } from '../contract/field-error.js'
import type { KindRules } from '../contract/kind-rules.js'

export const leaseRules: KindRules = {
  prepare(draft) {
    // Coordinated leader election is switched off in 1.34.
    const { strategy, preferredHolder, ...spec } = draft.spec as Fields
    draft.spec = spec
  },
  validate(lease) {
    const { leaseDurationSeconds: seconds = 1, leaseTransitions: count = 0 } = lease.spec as Record<
      string,
      number
    >
    return NO_ERRORS.concat(
      seconds > 0 ? NO_ERRORS : invalid('spec.leaseDurationSeconds', seconds, 'must be greater than 0'),
      count >= 0 ? NO_ERRORS : invalid('spec.leaseTransitions', count, 'must be greater than or equal to 0'),
    )
  },
}

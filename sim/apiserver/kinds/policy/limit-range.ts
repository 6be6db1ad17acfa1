import type { Labels } from '../../../../core/objects/object.js'
import type { KindRules } from '../../contract/kind-rules.js'

interface Limit {
  type: string
  max?: Labels
  min?: Labels
  default?: Labels
  defaultRequest?: Labels
}

export const limitRangeRules: KindRules = {
  defaults(draft) {
    for (const limit of (draft.spec as { limits: Limit[] | null }).limits ?? []) {
      if (limit.type !== 'Container') continue
      if (limit.max) limit.default = { ...limit.max, ...limit.default }
      if (limit.min ?? limit.default)
        limit.defaultRequest = { ...limit.min, ...limit.default, ...limit.defaultRequest }
    }
  },
}

import { invalid } from '../../contract/field-error.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { formatTime } from '../../../../core/objects/text/time.js'

interface ApiServiceSpec {
  service?: { port?: number }
  group?: string
  version?: string
}

export const apiServiceRules: KindRules = {
  defaults(draft) {
    const { service } = draft.spec as ApiServiceSpec
    if (service) service.port ??= 443
  },
  prepare(draft, { old, context }) {
    if (old || (draft.spec as ApiServiceSpec).service) return
    const condition = {
      type: 'Available',
      status: 'True',
      lastTransitionTime: formatTime(context.now()),
      reason: 'Local',
      message: 'Local APIServices are always available',
    }
    draft.status = { conditions: [condition] }
  },
  validate({ metadata: { name }, spec }) {
    const { group = '', version = '' } = spec as ApiServiceSpec
    const expected = `${version}.${group}`
    if (name === expected) return []
    return [invalid('metadata.name', name, `must be \`spec.version+"."+spec.group\`: "${expected}"`)]
  },
}

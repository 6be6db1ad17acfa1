import { type Fields, jsonEqual } from '../../../../core/objects/json/fields.js'
import { contentChanged } from '../generic/hooks.js'
import { fixedFields } from '../generic/fixed-fields.js'
import type { KindRules } from '../../contract/kind-rules.js'

interface Port {
  name?: string
  protocol?: string
}

export const endpointsRules: KindRules = {
  defaults(draft) {
    for (const subset of (draft.subsets ?? []) as { ports?: Port[] }[])
      for (const port of subset.ports ?? []) port.protocol ||= 'TCP'
  },
}

export const endpointSliceRules: KindRules = {
  defaults(draft) {
    for (const port of (draft.ports ?? []) as Port[]) {
      port.name ??= ''
      port.protocol ??= 'TCP'
    }
  },
  raisesGeneration: (next, old) =>
    contentChanged(next, old) || !jsonEqual(next.metadata.labels, old.metadata.labels),
  prepare(draft) {
    const endpoints = (draft.endpoints ?? []) as readonly Fields[]
    // This version of the API cannot write the field.
    if (endpoints.some((endpoint) => endpoint.deprecatedTopology))
      draft.endpoints = endpoints.map(({ deprecatedTopology, ...endpoint }) => endpoint)
  },
  validate: fixedFields(['addressType']),
}

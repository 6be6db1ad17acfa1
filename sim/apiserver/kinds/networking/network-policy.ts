import type { KindRules } from '../../contract/kind-rules.js'

interface TrafficRule {
  ports?: { protocol?: string }[]
}
interface NetworkPolicySpec {
  ingress?: TrafficRule[]
  egress?: TrafficRule[]
  policyTypes?: string[]
}

export const networkPolicyRules: KindRules = {
  defaults(draft) {
    const spec = draft.spec as NetworkPolicySpec
    spec.policyTypes ??= spec.egress ? ['Ingress', 'Egress'] : ['Ingress']
    for (const rule of [...(spec.ingress ?? []), ...(spec.egress ?? [])])
      for (const port of rule.ports ?? []) port.protocol ??= 'TCP'
  },
}

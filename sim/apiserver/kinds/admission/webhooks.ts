import type { Fields } from '../../../../core/objects/json/fields.js'
import type { KindRules } from '../../contract/kind-rules.js'

interface Matching {
  matchPolicy?: string
  namespaceSelector?: Fields
  objectSelector?: Fields
}
interface ScopedRule {
  scope?: string
}
interface Webhook extends Matching {
  clientConfig: { service?: { port?: number } }
  rules?: ScopedRule[]
  failurePolicy?: string
  timeoutSeconds?: number
  reinvocationPolicy?: string
}
interface MatchResources extends Matching {
  resourceRules?: ScopedRule[]
  excludeResourceRules?: ScopedRule[]
}
interface PolicySpec {
  failurePolicy?: string
  matchConstraints?: MatchResources
  matchResources?: MatchResources
}

function defaultMatching(matching: Matching, rules: readonly ScopedRule[]): void {
  matching.matchPolicy ??= 'Equivalent'
  matching.namespaceSelector ??= {}
  matching.objectSelector ??= {}
  for (const rule of rules) rule.scope ??= '*'
}

export const webhookConfigurationRules: KindRules = {
  defaults(draft) {
    for (const webhook of (draft.webhooks ?? []) as Webhook[]) {
      defaultMatching(webhook, webhook.rules ?? [])
      webhook.failurePolicy ??= 'Fail'
      webhook.timeoutSeconds ??= 10
      if (webhook.clientConfig.service) webhook.clientConfig.service.port ??= 443
      if (draft.kind === 'MutatingWebhookConfiguration') webhook.reinvocationPolicy ??= 'Never'
    }
  },
}

/** For a ValidatingAdmissionPolicy and for its binding. */
export const admissionPolicyRules: KindRules = {
  defaults(draft) {
    const spec = draft.spec as PolicySpec
    if (draft.kind === 'ValidatingAdmissionPolicy') spec.failurePolicy ??= 'Fail'
    const match = spec.matchConstraints ?? spec.matchResources
    if (match) defaultMatching(match, [...(match.resourceRules ?? []), ...(match.excludeResourceRules ?? [])])
  },
}

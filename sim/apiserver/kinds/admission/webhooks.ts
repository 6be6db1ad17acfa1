import type { Fields } from '../../../../core/objects/json/fields.js'
import { endpointOf, LOOPBACK_ONLY } from '../../contract/endpoint.js'
import { quote } from '../../contract/field-error.js'
import type { KindRules } from '../../contract/kind-rules.js'
import type { ClientConfig, Webhook } from '../../contract/webhooks.js'
import { checkedBy } from '../generic/findings.js'
import { checkWebhooks } from './validate-webhooks.js'

export const NOT_ENFORCED = 'the simulator stores this object but does not enforce it'

interface Matching {
  matchPolicy?: string
  namespaceSelector?: Fields
  objectSelector?: Fields
}
interface ScopedRule {
  scope?: string
}
interface SentWebhook extends Matching {
  clientConfig: ClientConfig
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
    for (const webhook of (draft.webhooks ?? []) as SentWebhook[]) {
      defaultMatching(webhook, webhook.rules ?? [])
      webhook.failurePolicy ??= 'Fail'
      webhook.timeoutSeconds ??= 10
      if (webhook.clientConfig.service) webhook.clientConfig.service.port ??= 443
      if (draft.kind === 'MutatingWebhookConfiguration') webhook.reinvocationPolicy ??= 'Never'
    }
  },
  // Where nothing is called, a configuration is data like any other.
  validate: checkedBy((found, { webhooks = [] }, { context }) => {
    if (context.callsWebhooks()) checkWebhooks(found, webhooks as Webhook[])
  }),
  warnings({ webhooks = [] }, { context }) {
    if (!context.callsWebhooks()) return [NOT_ENFORCED]
    return (webhooks as Webhook[])
      .filter(({ clientConfig }) => !endpointOf(clientConfig))
      .map(
        ({ name }) =>
          `the simulator stores the webhook ${quote(name)} but does not enforce it: ${LOOPBACK_ONLY}`,
      )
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

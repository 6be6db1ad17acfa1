import type { KubeObject } from '../../../core/objects/object.js'
import type { WebhookConversion } from '../contract/webhooks.js'
import { schemaOf } from './definitions/read-schema.js'
import type { DefinitionSpec } from './definitions/spec.js'
import { applyDefaults } from './values/defaults.js'
import { pruneUnknownFields } from './values/prune.js'

export function webhookConversionOf({
  group,
  conversion,
  versions,
}: DefinitionSpec): WebhookConversion | undefined {
  const { clientConfig, conversionReviewVersions = [] } = conversion?.webhook ?? {}
  if (conversion?.strategy !== 'Webhook' || !clientConfig) return undefined
  const schemas = new Map(versions?.map((version) => [`${group}/${version.name}`, schemaOf(version) ?? {}]))
  const fitted = (object: KubeObject, withDefaults: boolean): KubeObject => {
    const schema = schemas.get(object.apiVersion)
    if (!schema) return object
    const { value } = pruneUnknownFields(schema, { ...object, metadata: undefined })
    if (withDefaults) applyDefaults(schema, value)
    return { ...(value as KubeObject), metadata: object.metadata }
  }
  return {
    clientConfig,
    reviewVersions: conversionReviewVersions,
    storedAs: `${group}/${versions?.find(({ storage }) => storage)?.name}`,
    pruned: (object) => fitted(object, false),
    defaulted: (object) => fitted(object, true),
  }
}

import { jsonEqual } from '../../../../core/objects/json/fields.js'
import type { Draft, KindRules } from '../../contract/kind-rules.js'
import { settledStatus, withStorageVersion } from './definition-status.js'
import { hasCelRules } from '../values/json-schema.js'
import { memoisedByJson } from '../values/memo.js'
import { type DefinitionSpec, schemaOf, specOf, statusOf } from './spec.js'
import { validateDefinition } from './validate-definition.js'

function defaults(draft: Draft): void {
  const spec = specOf(draft)
  const { kind, singular, listKind } = spec.names ?? {}
  const names = kind
    ? { ...spec.names, singular: singular || kind.toLowerCase(), listKind: listKind || `${kind}List` }
    : spec.names
  const conversion = spec.conversion ?? { strategy: 'None' }
  const service = conversion.webhook?.clientConfig?.service
  if (service) service.port ??= 443
  draft.spec = { ...spec, ...(names && { names }), conversion }
  const status = statusOf(draft)
  if (!status.storedVersions?.length)
    draft.status = { ...status, storedVersions: withStorageVersion(spec, []) }
}

const unenforcedPartsOf = memoisedByJson(({ versions, conversion }: DefinitionSpec): readonly string[] => [
  ...((versions ?? []).some((version) => hasCelRules(schemaOf(version) ?? {}))
    ? ['x-kubernetes-validations: the simulator stores CEL rules but does not enforce them']
    : []),
  ...(conversion?.strategy === 'Webhook'
    ? ['spec.conversion: the simulator never calls a conversion webhook, and converts by changing apiVersion']
    : []),
])

/** CustomResourceDefinitions. One is established by the write that stores it, unless its names are taken. */
export const customResourceDefinitionRules: KindRules = {
  unconditionalUpdate: false,
  defaults,
  prepare(draft, write) {
    draft.status = settledStatus(draft, write)
  },
  raisesGeneration: (next, old) => !jsonEqual(next.spec, old.spec),
  resetFields: (subresource) => (subresource === 'status' ? [['metadata'], ['spec']] : [['status']]),
  validate: validateDefinition,
  warnings: (definition, { subresource }) => (subresource ? [] : unenforcedPartsOf(specOf(definition))),
}

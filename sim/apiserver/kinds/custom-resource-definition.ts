import { jsonEqual } from '../../../core/objects/json/fields.js'
import type { ObjectMeta } from '../../../core/objects/object.js'
import { formatTime } from '../../../core/objects/text/time.js'
import { endpointOf, LOOPBACK_ONLY } from '../contract/endpoint.js'
import type { Draft, KindRules, RuleContext } from '../contract/kind-rules.js'
import { settledStatus, withStorageVersion } from '../crd/definitions/definition-status.js'
import { schemaOf } from '../crd/definitions/read-schema.js'
import { type DefinitionSpec, specOf, statusOf } from '../crd/definitions/spec.js'
import { validateDefinition } from '../crd/definitions/validate-definition.js'
import { unenforcedRules } from '../crd/definitions/validate-rules.js'
import { memoisedByJson } from '../schema/memo.js'
import { objectMetaSchema } from '../schema/built-in.js'
import { decodeTyped } from '../schema/decode.js'

/** Keeps a deleted CRD until its resources have gone. */
export const CLEANUP_FINALIZER = 'customresourcecleanup.apiextensions.k8s.io'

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

const unenforcedPartsOf = memoisedByJson(({ versions }: DefinitionSpec): readonly string[] =>
  (versions ?? []).flatMap((version, index) =>
    unenforcedRules(schemaOf(version) ?? {}, `spec.versions[${index}].schema.openAPIV3Schema`),
  ),
)

function conversionWarnings({ conversion }: DefinitionSpec, context: RuleContext): readonly string[] {
  if (conversion?.strategy !== 'Webhook') return []
  const instead = 'converts by changing apiVersion'
  if (!context.callsWebhooks())
    return [`spec.conversion: the simulator never calls a conversion webhook, and ${instead}`]
  const isCalled = endpointOf(conversion.webhook?.clientConfig ?? {})
  return isCalled ? [] : [`spec.conversion: ${LOOPBACK_ONLY}, so the simulator ${instead}`]
}

/** CustomResourceDefinitions. One is established by the write that stores it, unless its names are taken. */
export const definitionRules: KindRules = {
  unconditionalUpdate: false,
  defaults,
  raisesGeneration: (next, old) => !jsonEqual(next.spec, old.spec),
  resetFields: (subresource) => (subresource === 'status' ? [['metadata'], ['spec']] : [['status']]),
  validate: validateDefinition,
  warnings: (definition, { subresource, context }) =>
    subresource
      ? []
      : [...unenforcedPartsOf(specOf(definition)), ...conversionWarnings(specOf(definition), context)],
  anyFinalizerName: true,
  defaultPropagation: 'Unsupported',
  prepare(draft, write) {
    if (write.subresource && write.sent) {
      // A status write changes these too, though nobody comes to own them.
      const sent = decodeTyped(objectMetaSchema(), write.sent.metadata).value as ObjectMeta
      const { labels, annotations, finalizers, ownerReferences } = sent
      Object.assign(draft.metadata, { labels, annotations, finalizers, ownerReferences })
    }
    draft.status = settledStatus(draft, write)
  },
  beginDeletion(draft, context) {
    draft.metadata.finalizers = [...new Set(draft.metadata.finalizers).add(CLEANUP_FINALIZER)]
    const status = statusOf(draft)
    const terminating = {
      type: 'Terminating',
      status: 'True',
      lastTransitionTime: formatTime(context.now()),
      reason: 'InstanceDeletionPending',
      message: 'CustomResourceDefinition marked for deletion; CustomResource deletion will begin soon',
    }
    const others = (status.conditions ?? []).filter(({ type }) => type !== terminating.type)
    draft.status = { ...status, conditions: [...others, terminating] }
  },
}

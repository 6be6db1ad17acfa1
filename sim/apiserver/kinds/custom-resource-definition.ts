import type { ObjectMeta } from '../../../core/objects/object.js'
import { formatTime } from '../../../core/objects/text/time.js'
import { customResourceDefinitionRules } from '../crd/definitions/definition.js'
import { statusOf } from '../crd/definitions/spec.js'
import { objectMetaSchema } from '../schema/built-in.js'
import { decodeTyped } from '../schema/decode.js'
import type { KindRules } from '../contract/kind-rules.js'

/** Keeps a deleted CRD until its resources have gone. */
export const CLEANUP_FINALIZER = 'customresourcecleanup.apiextensions.k8s.io'

export const definitionRules: KindRules = {
  ...customResourceDefinitionRules,
  anyFinalizerName: true,
  defaultPropagation: 'Unsupported',
  prepare(draft, write) {
    if (write.subresource && write.sent) {
      // A status write changes these too, though nobody comes to own them.
      const sent = decodeTyped(objectMetaSchema(), write.sent.metadata).value as ObjectMeta
      const { labels, annotations, finalizers, ownerReferences } = sent
      Object.assign(draft.metadata, { labels, annotations, finalizers, ownerReferences })
    }
    customResourceDefinitionRules.prepare?.(draft, write)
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

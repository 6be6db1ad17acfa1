import { forbidden, immutable } from '../../contract/field-error.js'
import { specChanged } from '../generic/hooks.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { fixedFields } from '../generic/fixed-fields.js'
import { protect } from '../storage/claim-admission.js'

export const csiDriverRules: KindRules = {
  defaults(draft) {
    const spec = draft.spec as Record<string, unknown>
    spec.attachRequired ??= true
    spec.podInfoOnMount ??= false
    spec.volumeLifecycleModes ??= ['Persistent']
    spec.storageCapacity ??= false
    spec.fsGroupPolicy ??= 'ReadWriteOnceWithFSType'
    spec.requiresRepublish ??= false
    spec.seLinuxMount ??= false
  },
  // It has no generation until its spec first changes.
  prepare(draft, { old }) {
    if (old && specChanged(draft, old)) draft.metadata.generation = (old.metadata.generation ?? 0) + 1
  },
  // The real server misspells this path.
  validate: fixedFields(['spec.attachRequired', 'spec.volumeLifecycleModes'], (path, value) =>
    immutable(path.replace('attachRequired', 'attachedRequired'), value),
  ),
}

export const storageCapacityRules: KindRules = { validate: fixedFields(['nodeTopology', 'storageClassName']) }

export const volumeAttachmentRules: KindRules = { validate: fixedFields(['spec']) }

export const volumeAttributesClassRules: KindRules = {
  admit(draft, { old, context }) {
    if (!old && context.runs('StorageObjectInUseProtection')) protect(draft, 'kubernetes.io/vac-protection')
  },
  validate: fixedFields(['driverName', 'parameters'], (path) =>
    forbidden(path, `updates to ${path} are forbidden.`),
  ),
}

import { forbidden, immutable } from '../../contract/field-error.js'
import { forbiddenRequest } from '../../contract/refusal.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { fixedFields } from '../generic/fixed-fields.js'

const MAX_USER_PRIORITY = 1_000_000_000

const PRIORITY_CLASSES = { apiVersion: 'scheduling.k8s.io/v1', plural: 'priorityclasses' }

/** Every cluster starts with these, and keeps them. */
export const SYSTEM_CLASSES: ReadonlyMap<string, { value: number; description: string }> = new Map([
  [
    'system-node-critical',
    {
      value: 2_000_001_000,
      description: 'Used for system critical pods that must not be moved from their current node.',
    },
  ],
  [
    'system-cluster-critical',
    {
      value: 2_000_000_000,
      description:
        'Used for system critical pods that must run in the cluster, but can be moved to another node if necessary.',
    },
  ],
])

const fixedPriority = fixedFields(['value', 'preemptionPolicy'], (path, value) =>
  path === 'value' ? forbidden(path, 'may not be changed in an update.') : immutable(path, value),
)

export const priorityClassRules: KindRules = {
  defaults(draft) {
    draft.preemptionPolicy ??= 'PreemptLowerPriority'
  },
  admit(draft, { old, context }) {
    if (!draft.globalDefault) return
    const other = context.findAll(draft).find((stored) => stored.globalDefault)
    if (!other || other.metadata.name === old?.metadata.name) return
    throw forbiddenRequest(
      PRIORITY_CLASSES,
      draft.metadata.name,
      `PriorityClass ${other.metadata.name} is already marked as default. Only one default can exist`,
    )
  },
  checkDeletion({ metadata: { name } }) {
    if (SYSTEM_CLASSES.has(name))
      throw forbiddenRequest(PRIORITY_CLASSES, name, 'this is a system priority class and cannot be deleted')
  },
  validate(object, write) {
    if (write.old) return fixedPriority(object, write)
    if (object.metadata.name?.startsWith('system-')) {
      const known = SYSTEM_CLASSES.get(object.metadata.name)
      if (known && known.value === object.value && !object.globalDefault) return []
      return [
        forbidden(
          'metadata.name',
          "priority class names with 'system-' prefix are reserved for system use only",
        ),
      ]
    }
    if (Number(object.value) <= MAX_USER_PRIORITY) return []
    return [forbidden('value', `maximum allowed value of a user defined priority is ${MAX_USER_PRIORITY}`)]
  },
}

export const runtimeClassRules: KindRules = { validate: fixedFields(['handler']) }

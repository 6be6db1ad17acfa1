import { forbiddenRequest } from '../../contract/refusal.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { fixedFields } from '../generic/fixed-fields.js'
import { type Findings, checkedBy } from '../generic/findings.js'
import type { KubeObject } from '../../../../core/objects/object.js'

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

function checkNewClass(found: Findings, { metadata: { name }, value, globalDefault }: KubeObject): void {
  if (name?.startsWith('system-')) {
    if (SYSTEM_CLASSES.get(name)?.value === value && !globalDefault) return
    found.forbidden(
      'metadata.name',
      "priority class names with 'system-' prefix are reserved for system use only",
    )
  } else if (Number(value) > MAX_USER_PRIORITY)
    found.forbidden('value', `maximum allowed value of a user defined priority is ${MAX_USER_PRIORITY}`)
}

export const priorityClassRules: KindRules = {
  defaults(draft) {
    draft.preemptionPolicy ??= 'PreemptLowerPriority'
  },
  admit(draft, { old, context }) {
    if (!draft.globalDefault || !context.runs('Priority')) return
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
  validate: checkedBy((found, object, { old }) => {
    if (!old) return checkNewClass(found, object)
    if (object.value !== old.value) found.forbidden('value', 'may not be changed in an update.')
    found.unchanged('preemptionPolicy', object.preemptionPolicy, old.preemptionPolicy)
  }),
}

export const runtimeClassRules: KindRules = { validate: fixedFields(['handler']) }

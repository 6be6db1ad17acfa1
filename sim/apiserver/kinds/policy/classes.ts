import { forbidden, immutable } from '../../field-error.js'
import { forbiddenRequest } from '../../refusal.js'
import type { KindRules } from '../rules.js'
import { fixedFields } from './fixed-fields.js'

const MAX_USER_PRIORITY = 1_000_000_000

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
      { apiVersion: draft.apiVersion, plural: 'priorityclasses' },
      draft.metadata.name,
      `PriorityClass ${other.metadata.name} is already marked as default. Only one default can exist`,
    )
  },
  validate(object, write) {
    if (write.old) return fixedPriority(object, write)
    if (object.metadata.name?.startsWith('system-') || Number(object.value) <= MAX_USER_PRIORITY) return []
    return [forbidden('value', `maximum allowed value of a user defined priority is ${MAX_USER_PRIORITY}`)]
  },
}

export const runtimeClassRules: KindRules = { validate: fixedFields(['handler']) }

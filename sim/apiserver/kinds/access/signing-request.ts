import { type Fields, valueAt } from '../../../../core/objects/json/fields.js'
import { type FieldError, forbidden } from '../../contract/field-error.js'
import { fieldsAt } from '../generic/hooks.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { formatTime } from '../../../../core/objects/text/time.js'

/** The simulator has no users, so every request comes from this administrator. */
const REQUESTER = { username: 'admin', uid: '1', groups: ['system:masters', 'system:authenticated'] }
const DECISIONS = ['Approved', 'Denied']

const conditionsOf = (object: unknown): readonly Fields[] =>
  (valueAt(object, 'status', 'conditions') ?? []) as readonly Fields[]

export const signingRequestRules: KindRules = {
  selectableFields: fieldsAt('spec.signerName'),
  resetFields: (subresource) =>
    subresource === ''
      ? [['spec'], ['status']]
      : subresource === 'status'
        ? [['spec']]
        : [['spec'], ['status', 'certificate']],
  createKeepsStatus: true,
  prepare(draft, { old, subresource, context }) {
    if (!old) {
      const { extra, ...spec } = draft.spec as Fields
      draft.spec = { ...spec, ...REQUESTER }
      draft.status = {}
    }
    if (!subresource) return
    const earlier = conditionsOf(old)
    const now = formatTime(context.now())
    const conditions = conditionsOf(draft).map((condition) => {
      const same = earlier.find(({ type, status }) => type === condition.type && status === condition.status)
      return {
        ...condition,
        lastUpdateTime: condition.lastUpdateTime ?? now,
        lastTransitionTime: condition.lastTransitionTime ?? same?.lastTransitionTime ?? now,
      }
    })
    const { certificate } = draft.status as Fields
    draft.status = { ...(conditions.length > 0 && { conditions }), ...(!!certificate && { certificate }) }
  },
  validate: (request, { old, subresource }) =>
    [...DECISIONS, 'Failed'].flatMap((type) => {
      const isIn = (object: unknown): boolean => conditionsOf(object).some((each) => each.type === type)
      const refuse = (verb: string): FieldError =>
        forbidden('status.conditions', `updates may not ${verb} a condition of type "${type}"`)
      if (isIn(old)) return isIn(request) ? [] : refuse('remove')
      return isIn(request) && subresource === 'status' && DECISIONS.includes(type) ? refuse('add') : []
    }),
}

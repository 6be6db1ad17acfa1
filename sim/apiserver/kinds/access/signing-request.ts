import { type Fields, valueAt } from '../../../../core/objects/json.js'
import { fieldsAt } from '../generic.js'
import type { KindRules } from '../rules.js'

/** The simulator has no users, so every request comes from this administrator. */
const REQUESTER = { username: 'admin', uid: '1', groups: ['system:masters', 'system:authenticated'] }
const DECISIONS: readonly unknown[] = ['Approved', 'Denied']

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
    const isDecision = ({ type }: Fields): boolean => DECISIONS.includes(type)
    const sent = conditionsOf(draft)
    const kept =
      subresource === 'status' ? [...sent.filter((x) => !isDecision(x)), ...earlier.filter(isDecision)] : sent
    const now = new Date(context.now()).toISOString().replace(/\.\d+/, '')
    const conditions = kept.map((condition) => {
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
}

import { type Fields, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { copyJson } from '../../../../core/objects/json/json-text.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { formatTime } from '../../../../core/objects/text/time.js'
import { decide } from '../../access/authorizer.js'
import { quote } from '../../contract/field-error.js'
import type { Draft, KindRules, Write } from '../../contract/kind-rules.js'
import { forbiddenRequest } from '../../contract/refusal.js'
import { checkedBy } from '../generic/findings.js'
import { fieldsAt } from '../generic/hooks.js'
import { type Condition, DECISIONS, checkSigningRequest, conditionsOf } from './validate-signing-request.js'

const GROUP = 'certificates.k8s.io'

/** A write of the status keeps the decisions as they are, as long as it has as many. */
function withDecisionsKept(conditions: readonly Condition[], old: unknown): readonly Condition[] {
  const kept = [...conditions]
  for (const type of DECISIONS) {
    const places = conditions.flatMap((each, index) => (each.type === type ? index : []))
    const earlier = conditionsOf(old, type)
    if (earlier.length === places.length) earlier.forEach((each, index) => (kept[places[index] ?? 0] = each))
  }
  return kept
}

function prepareStatus(draft: Draft, { old, subresource, context }: Write): void {
  const now = formatTime(context.now())
  const sent = conditionsOf(draft)
  const conditions = (subresource === 'status' ? withDecisionsKept(sent, old) : sent).map((condition) => {
    const same = conditionsOf(old, condition.type).find(({ status }) => status === condition.status)
    return {
      ...condition,
      lastUpdateTime: condition.lastUpdateTime ?? now,
      lastTransitionTime: condition.lastTransitionTime ?? same?.lastTransitionTime ?? now,
    }
  })
  const { certificate } = draft.status as Fields
  draft.status = { ...(conditions.length > 0 && { conditions }), ...(!!certificate && { certificate }) }
}

/** A time that the server fills in has fractions of a second, so it never equals a stored one. */
const changesStatus = (request: KubeObject, { old, sent }: Write): boolean =>
  !jsonEqual(request.status, old?.status) ||
  withDecisionsKept(conditionsOf(sent), old).some(({ lastUpdateTime }) => !lastUpdateTime)

/** Deciding and signing each take a right over the signer, or over all of its domain. */
function checkSigner(request: KubeObject, write: Write): void {
  const { old, subresource, context, identity } = write
  if (!subresource || (subresource === 'status' && !changesStatus(request, write))) return
  const verb = subresource === 'approval' ? 'approve' : 'sign'
  if (!context.runs(verb === 'approve' ? 'CertificateApproval' : 'CertificateSigning')) return
  const signer = String(valueAt(old, 'spec', 'signerName'))
  const isAllowed = (name: string): boolean =>
    decide(context, identity, { verb, group: GROUP, resource: 'signers', name }).allowed
  if (isAllowed(signer) || isAllowed(`${signer.split('/')[0]}/*`)) return
  throw forbiddenRequest(
    { apiVersion: request.apiVersion, plural: 'certificatesigningrequests' },
    request.metadata.name,
    `user not permitted to ${verb} requests with signerName ${quote(signer)}`,
  )
}

export const signingRequestRules: KindRules = {
  selectableFields: fieldsAt('spec.signerName'),
  resetFields: (subresource) =>
    subresource === ''
      ? [['spec'], ['status']]
      : subresource === 'status'
        ? [['spec']]
        : [['spec'], ['status', 'certificate']],
  createKeepsStatus: true,
  prepare(draft, write) {
    if (write.subresource) prepareStatus(draft, write)
    if (write.old) return
    const { username, uid, groups, extra, ...spec } = draft.spec as Fields
    const sender = write.identity
    draft.spec = {
      ...spec,
      username: sender.username,
      ...(sender.uid && { uid: sender.uid }),
      groups: [...sender.groups],
      ...(sender.extra && { extra: copyJson(sender.extra) }),
    }
    draft.status = {}
  },
  validate: checkedBy(checkSigningRequest),
  approve: checkSigner,
}

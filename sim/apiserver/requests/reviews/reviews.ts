import * as E from 'fp-ts/lib/Either.js'
import { type Fields, deepFreeze } from '../../../../core/objects/json/fields.js'
import { copyJson } from '../../../../core/objects/json/json-text.js'
import type { ApiResponse } from '../../../../core/programs/wire.js'
import { holderOf } from '../../access/tokens.js'
import type { Identity } from '../../contract/identity.js'
import type { Draft, KindDefinition } from '../../contract/kind-rules.js'
import { badRequest } from '../../contract/refusal.js'
import { checkWriteOptions } from '../../validation/options.js'
import { type Reader, bindNamespace, receive } from '../calls/body.js'
import type { Call } from '../calls/call.js'
import { checkNamespace } from '../writes/admission.js'
import { sentObject, withOwnership } from '../writes/edit.js'
import { webhooksOf } from '../writes/webhooks.js'
import { reviewAccess, reviewRules } from './access-reviews.js'
import { TOKEN_REQUEST, requestToken } from './token-request.js'

type Answer = (call: Call, question: Draft) => Fields

const userInfoOf = ({ username, uid, groups, extra }: Identity): Fields => ({
  username,
  uid: uid || undefined,
  groups,
  extra,
})

const reviewToken: Answer = ({ backend }, review) => {
  const { token, audiences: wanted } = review.spec as { token?: string; audiences?: readonly string[] }
  if (!token) throw badRequest('token is required for TokenReview in authentication')
  const holder = holderOf(backend.context, token, wanted)
  if (E.isLeft(holder)) return { ...review, status: { user: {}, error: holder.left } }
  const { identity, audiences } = holder.right
  return { ...review, status: { authenticated: true, user: userInfoOf(identity), audiences } }
}

const reviewSelf: Answer = ({ backend, identity }, review) => ({
  ...review,
  metadata: { creationTimestamp: backend.timestamp() },
  status: { userInfo: userInfoOf(identity) },
})

const REVIEWS = new Map<string, Answer>([
  ['localsubjectaccessreviews.authorization.k8s.io', reviewAccess],
  ['selfsubjectaccessreviews.authorization.k8s.io', reviewAccess],
  ['subjectaccessreviews.authorization.k8s.io', reviewAccess],
  ['selfsubjectrulesreviews.authorization.k8s.io', reviewRules],
  ['selfsubjectreviews.authentication.k8s.io', reviewSelf],
  ['tokenreviews.authentication.k8s.io', reviewToken],
])

/** Whether objects of a kind are questions, which are answered and never stored. */
export const isReview = ({ storage }: KindDefinition): boolean => REVIEWS.has(storage)

function answerWith(answer: Answer, call: Call, reader: Reader): ApiResponse {
  const body = receive(call.request.body)
  checkWriteOptions('CreateOptions', call.request)
  const sent = sentObject(call, reader, body)
  bindNamespace(call, sent)
  const { uid, creationTimestamp, deletionTimestamp, deletionGracePeriodSeconds, selfLink, ...metadata } =
    sent.metadata as Draft['metadata'] & { selfLink?: string }
  if (!call.request.subresource) sent.metadata = metadata
  const owned = withOwnership(call, reader, undefined, sent)
  if (call.request.subresource && call.backend.context.runs('NamespaceLifecycle'))
    checkNamespace(call, owned, true)
  const webhooks = webhooksOf(call, undefined, reader)
  const question = webhooks.mutate(owned)
  const answered = deepFreeze(copyJson(answer(call, question))) as Draft
  webhooks.validate(call.request.subresource ? { ...question, metadata: answered.metadata } : question)
  return { status: 201, body: answered }
}

/** The answer to a create that stores nothing: a review, or a request for a token. Undefined for any other. */
export function computedAnswer(call: Call): ApiResponse | undefined {
  if (call.request.subresource === 'token') return answerWith(requestToken, call, TOKEN_REQUEST)
  const review = REVIEWS.get(call.definition.storage)
  return review && answerWith(review, call, call.definition)
}

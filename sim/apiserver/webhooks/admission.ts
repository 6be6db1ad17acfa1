import * as E from 'fp-ts/lib/Either.js'
import { jsonEqual } from '../../../core/objects/json/fields.js'
import { jsonPatch } from '../../../core/objects/json/json-patch.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { quote } from '../contract/field-error.js'
import type { KindDefinition } from '../contract/kind-rules.js'
import { internalError, Refusal } from '../contract/refusal.js'
import { type AdmissionRequest, type CalledWebhook, convert, reviewOf, shownAs } from './admission-request.js'
import type { Question } from './exchange.js'
import { meetsConditions } from './match-conditions.js'
import { versionFor, webhooksFor } from './matching.js'
import { reviewKind } from './reviews.js'
import { verdictOf } from './verdict.js'

interface Invocation {
  readonly webhook: CalledWebhook
  readonly seen: KindDefinition
  /** In the version that the webhook sees. */
  readonly object: KubeObject | undefined
  readonly question: Question
}

/** What the mutating phase needs of the write path. */
interface Mutator {
  /** Decodes and defaults what a patch has made of an object, in the version of `seen`. */
  read(seen: KindDefinition, patched: unknown): KubeObject
  /** Runs the server's own plugins once more. */
  readmit(object: KubeObject): KubeObject
}

function invocationOf(
  webhook: CalledWebhook,
  request: AdmissionRequest,
  sent: KubeObject | undefined,
  round: number,
): Invocation | undefined {
  const seen = versionFor(webhook, request, sent)
  if (!seen) return undefined
  const object = sent && shownAs(request, seen, sent)
  const question = {
    endpoint: webhook.endpoint,
    timeoutSeconds: webhook.timeoutSeconds,
    review: reviewKind('admission.k8s.io', 'AdmissionReview', webhook.admissionReviewVersions),
    request: reviewOf(request, seen, object),
    turn: `${webhook.id} ${round}`,
  }
  return meetsConditions(webhook, request, question.request) ? { webhook, seen, object, question } : undefined
}

/** The object after one webhook, or undefined if that leaves it as it is. */
function mutatedBy(
  invocation: Invocation,
  request: AdmissionRequest,
  mutator: Mutator,
): KubeObject | undefined {
  const { webhook, seen, object, question } = invocation
  const answer = request.exchange.askOne(question)
  const verdict = verdictOf(webhook, { review: question.review, mayPatch: true }, request, answer)
  if (verdict instanceof Refusal) throw verdict
  if (verdict.length === 0) return undefined
  if (!object) {
    const cause = 'attempted to modify the object, which is not supported for this operation'
    throw internalError(`admission webhook ${quote(webhook.name)} ${cause}`)
  }
  const patched = jsonPatch(object, verdict)
  if (E.isLeft(patched))
    throw internalError(`the patch of webhook ${quote(webhook.name)} failed: ${patched.left.message}`)
  const next = mutator.read(seen, patched.right)
  if (jsonEqual(next, object)) return undefined
  if (request.ownKind) return next
  // Only the request's own kind knows the way to a conversion webhook.
  return convert(seen.custom ? request.definition : seen, request.definition, next)
}

/**
 * Calls mutating webhooks in order. If one changed the object, there is one more round: of the server's own
 * plugins, and of the webhooks that ask for it and were followed by a change.
 */
export function callMutating(
  request: AdmissionRequest,
  sent: KubeObject | undefined,
  mutator: Mutator,
): KubeObject | undefined {
  const webhooks = webhooksFor(request, 'Mutating')
  const [asked, outdated] = [new Set<CalledWebhook>(), new Set<CalledWebhook>()]
  let object = sent
  const change = (next: KubeObject): void => {
    object = next
    for (const webhook of asked) outdated.add(webhook)
  }
  const invoke = (webhook: CalledWebhook, round: number): void => {
    const invocation = invocationOf(webhook, request, object, round)
    if (!invocation) return
    const next = mutatedBy(invocation, request, mutator)
    if (next) change(next)
    if (webhook.reinvocationPolicy === 'IfNeeded') asked.add(webhook)
  }
  for (const webhook of webhooks) invoke(webhook, 1)
  if (!object || object === sent) return object
  const readmitted = mutator.readmit(object)
  if (!jsonEqual(readmitted, object)) change(readmitted)
  for (const webhook of webhooks) if (outdated.has(webhook)) invoke(webhook, 2)
  return object
}

/** Calls validating webhooks side by side. Of several refusals, the first in their order is given. */
export function callValidating(request: AdmissionRequest, object: KubeObject | undefined): void {
  const invocations = webhooksFor(request, 'Validating').flatMap(
    (webhook) => invocationOf(webhook, request, object, 1) ?? [],
  )
  const refusal = request.exchange
    .ask(invocations)
    .map(([{ webhook, question }, answer]) =>
      verdictOf(webhook, { review: question.review, mayPatch: false }, request, answer),
    )
    .find((verdict) => verdict instanceof Refusal)
  if (refusal) throw refusal
}

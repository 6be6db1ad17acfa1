import * as E from 'fp-ts/lib/Either.js'
import { type Fields, isFields } from '../../../core/objects/json/fields.js'
import { parseJson } from '../../../core/objects/json/json-text.js'
import type { Kind } from '../../../core/objects/object.js'
import { decodeBase64 } from '../../../core/objects/text/base64.js'
import { quote } from '../contract/field-error.js'
import { internalError, Refusal, refusal } from '../contract/refusal.js'
import type { AdmissionRequest, CalledWebhook } from './admission-request.js'
import type { Answer } from './exchange.js'
import { isStrict, responseIn } from './reviews.js'

const isText = (value: unknown): value is string => typeof value === 'string'

const FIELD_TYPES: Readonly<Record<string, (value: unknown) => boolean>> = {
  allowed: (value) => typeof value === 'boolean',
  status: isFields,
  patch: isText,
  patchType: isText,
  warnings: (value) => Array.isArray(value) && value.every(isText),
}

function objectionTo(response: Fields, review: Kind, mayPatch: boolean): string | undefined {
  const [mistyped] =
    Object.entries(FIELD_TYPES).find(([key, holds]) => response[key] != null && !holds(response[key])) ?? []
  if (mistyped) return `response.${mistyped} has the wrong type`
  const { patch, patchType } = response
  if (!isStrict(review)) return undefined
  if (!mayPatch && (patch || patchType != null))
    return `validating webhook may not return response.${patch ? 'patch' : 'patchType'}`
  if (patch && !patchType) return 'webhook returned response.patch but not response.patchType'
  return !patch && patchType != null
    ? 'webhook returned response.patchType but not response.patch'
    : undefined
}

function denial({ name }: CalledWebhook, status: Fields): Refusal {
  const [message, reason] = [status.message, status.reason].map((text) => (isText(text) ? text : ''))
  const why = message || reason
  const code = Number.isInteger(status.code) ? Math.max(400, Math.min(Number(status.code), 999)) : 400
  const text = `admission webhook ${quote(name)} denied the request${why ? `: ${why}` : ' without explanation'}`
  const details = isFields(status.details) ? status.details : undefined
  const { response } = refusal(code, reason ?? '', text, details)
  const seconds = details?.retryAfterSeconds
  return new Refusal(
    typeof seconds === 'number' && seconds > 0 ? { ...response, retryAfterMs: seconds * 1000 } : response,
  )
}

function operationsIn({ patch, patchType }: Fields, review: Kind): E.Either<string, readonly unknown[]> {
  if (!isText(patch) || patch === '') return E.right([])
  const parsed = E.tryCatch(() => parseJson(decodeBase64(patch) ?? '') ?? [], String)
  if (E.isLeft(parsed) || !Array.isArray(parsed.right))
    return E.left('received undecodable patch in webhook response: it is not a JSON list in base64')
  if (parsed.right.length === 0 || patchType === 'JSONPatch' || !isStrict(review))
    return E.right(parsed.right)
  return E.left(`unsupported patch type ${quote(patchType)}`)
}

/**
 * The JSON patch that a webhook asks for, which is empty if it asks for none or its failure is ignored; or
 * its refusal. Its warnings go to the request.
 */
export function verdictOf(
  webhook: CalledWebhook,
  { review, mayPatch }: { readonly review: Kind; readonly mayPatch: boolean },
  { warnings }: AdmissionRequest,
  answer: Answer,
): readonly unknown[] | Refusal {
  const fail = (cause: string): [] | Refusal =>
    webhook.failurePolicy === 'Ignore'
      ? []
      : internalError(`failed calling webhook ${quote(webhook.name)}: ${cause}`)
  if (E.isLeft(answer)) return fail(`failed to call webhook: ${answer.left}`)
  const read = responseIn(review, answer.right.uid, answer.right.review)
  const objection = E.isLeft(read) ? read.left : objectionTo(read.right, review, mayPatch)
  if (E.isLeft(read) || objection) return fail(`received invalid webhook response: ${objection}`)
  const response = read.right
  for (const warning of (response.warnings ?? []) as readonly string[]) if (warning) warnings.push(warning)
  if (!response.allowed) return denial(webhook, (response.status ?? {}) as Fields)
  const operations = mayPatch ? operationsIn(response, review) : E.right([])
  return E.isLeft(operations) ? fail(operations.left) : operations.right
}

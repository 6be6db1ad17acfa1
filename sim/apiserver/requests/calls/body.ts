import { type Fields, isFields, valueAt } from '../../../../core/objects/json/fields.js'
import { parseJson, stringifyJson } from '../../../../core/objects/json/json-text.js'
import { type KubeObject, versionOf } from '../../../../core/objects/object.js'
import { utf8Length } from '../../../../core/objects/text/utf8.js'
import { invalid, quote } from '../../contract/field-error.js'
import type { Draft, KindDefinition } from '../../contract/kind-rules.js'
import { type Refusal, badRequest, invalidObject, refusal } from '../../contract/refusal.js'
import { withMetadata } from '../../fields/shallow-copy.js'
import type { Call } from './call.js'
import { definition } from '../../schema/built-in.js'
import { decodeTyped } from '../../schema/decode.js'

export const MAX_BODY_BYTES = 3 * 2 ** 20
/** Far beyond any real object, and within reach of code that recurses. */
const MAX_DEPTH = 500

export const tooLarge = (cause = `limit is ${MAX_BODY_BYTES}`): Refusal =>
  refusal(413, 'RequestEntityTooLarge', `Request entity too large: ${cause}`)

/** At least the size of a value's JSON. Infinity for one that a JSON round trip would change. */
function upperBound(value: unknown, depth: number): number {
  if (typeof value === 'string') return 6 * value.length + 3
  if (value === null || typeof value === 'boolean') return 25
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0) ? 25 : Infinity
  if (typeof value !== 'object' || typeof (value as Fields).toJSON === 'function') return Infinity
  if (depth > MAX_DEPTH) throw badRequest(`the body is nested more than ${MAX_DEPTH} levels deep`)
  let bytes = 3
  if (Array.isArray(value)) for (const item of value) bytes += upperBound(item, depth + 1)
  else if (Object.getPrototypeOf(value) !== Object.prototype) return Infinity
  else for (const key in value) bytes += 6 * key.length + 3 + upperBound((value as Fields)[key], depth + 1)
  return bytes
}

/** A body as it would arrive over the wire. It may be the body itself, so it must not be kept or changed. */
export function receive(body: unknown): unknown {
  if (body === undefined || upperBound(body, 0) <= MAX_BODY_BYTES) return body
  const json = stringifyJson(body) ?? 'null'
  if (utf8Length(json) <= MAX_BODY_BYTES) return parseJson(json)
  throw tooLarge()
}

/** What can read a body: a kind, or a subresource's own kind. */
export type Reader = Pick<KindDefinition, 'decode' | 'schema' | 'custom' | 'rules'> & {
  readonly served: { readonly apiVersion: string; readonly kind: string }
}

/** The reader of a subresource's own kind, which is a built-in struct without rules. */
export function structReader(apiVersion: string, kind: string, struct: string): Reader {
  const schema: Reader['schema'] = () => definition(struct)
  const decode: Reader['decode'] = (body) => decodeTyped(schema(), body)
  return { served: { apiVersion, kind }, custom: false, rules: {}, schema, decode }
}

export const unreadable =
  ({ served: { apiVersion, kind } }: Reader) =>
  (cause: string): Refusal =>
    badRequest(`${kind} in version ${quote(versionOf(apiVersion))} cannot be handled as a ${kind}: ${cause}`)

function checkKind({ served, custom }: Reader, body: Fields, refuse: (cause: string) => Refusal): void {
  if (custom && !body.kind) throw refuse("Object 'Kind' is missing")
  if ((custom || body.apiVersion) && body.apiVersion !== served.apiVersion) {
    throw (custom ? badRequest : refuse)(
      `the API version in the data (${String(body.apiVersion ?? '')}) does not match the expected API version (${served.apiVersion})`,
    )
  }
  if (!body.kind || body.kind === served.kind) return
  if (!custom || typeof body.kind !== 'string') throw refuse(`the body's kind is ${quote(body.kind)}`)
  const name = String(valueAt(body, 'metadata', 'name') ?? '')
  throw invalidObject({ ...served, kind: body.kind }, name, [
    invalid('kind', body.kind, `must be ${served.kind}`),
  ])
}

/**
 * Reads a whole object into a fresh draft with its defaults. Ownership records that were taken from
 * `trusted` are passed through instead of being read again: they are most of a small object.
 */
export function readObject(
  call: Call,
  reader: Reader,
  body: unknown,
  trusted: KubeObject | undefined,
  refuse: (cause: string) => Refusal,
): Draft {
  if (!isFields(body)) throw refuse('the body is not a JSON object')
  checkKind(reader, body, refuse)
  call.sent = body
  const managedFields = trusted?.metadata.managedFields
  const isTrusted =
    managedFields !== undefined && valueAt(body, 'metadata', 'managedFields') === managedFields
  const { value, errors, unknownFields } = reader.decode(isTrusted ? withoutOwnership(body) : body)
  if (errors[0] !== undefined) throw refuse(errors[0])
  call.pruned = unknownFields
  // An apply has been held to the merge schema, which is laxer than pruning. What that lets pass goes in silence.
  const isChecked = reader.custom && call.request.patchType === 'apply'
  if (unknownFields.length > 0 && !isChecked && call.request.fieldValidation !== 'Ignore') {
    const complaints = unknownFields.map((path) => `unknown field ${quote(path)}`)
    if (call.request.fieldValidation === 'Strict')
      throw refuse(`strict decoding error: ${complaints.join(', ')}`)
    for (const complaint of complaints) call.warnings.push(complaint)
  }
  const draft = { kind: '', apiVersion: '', metadata: undefined, ...(value as Fields) } as unknown as Draft
  draft.kind = reader.served.kind
  draft.apiVersion = reader.served.apiVersion
  draft.metadata ??= {} as Draft['metadata']
  const cause = reader.rules.unreadable?.(draft)
  if (cause) throw refuse(cause)
  reader.rules.defaults?.(draft, call.request.patchType === 'apply', body)
  if (isTrusted) draft.metadata.managedFields = managedFields
  else if (isEmptyList(valueAt(body, 'metadata', 'managedFields'))) draft.metadata.managedFields = []
  return draft
}

const isEmptyList = (value: unknown): boolean => Array.isArray(value) && value.length === 0

export function withoutOwnership<Value extends Fields>(object: Value): Value {
  const { managedFields, ...metadata } = object.metadata as Fields
  return withMetadata<Fields>(object, metadata) as Value
}

/** Makes the object's namespace the request's, unless it names another. */
export function bindNamespace({ namespace }: Call, { metadata }: Draft): void {
  if (namespace && metadata.namespace && metadata.namespace !== namespace) {
    throw badRequest('the namespace of the provided object does not match the namespace sent on the request')
  }
  if (namespace) metadata.namespace = namespace
  else if (metadata.namespace !== undefined) delete metadata.namespace
}

export function bindName(call: Call, draft: Draft): void {
  bindNamespace(call, draft)
  const { name } = draft.metadata
  if (name === call.name) return
  throw badRequest(
    name
      ? `the name of the object (${name}) does not match the name on the URL (${call.name})`
      : `the name of the object (${call.name} based on URL) was undeterminable: name must be provided`,
  )
}

import { type Fields, isFields, isContainer } from '../../../core/objects/json/fields.js'
import { stringifyJson } from '../../../core/objects/json/json-text.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { utf8Length } from '../../../core/objects/text/utf8.js'
import { base64Length } from '../../../core/objects/text/base64.js'
import type { KindDefinition } from '../contract/kind-rules.js'
import { type Refusal, unclassified } from '../contract/refusal.js'
import { withoutMetadata } from '../fields/shallow-copy.js'
import type { Schema } from '../schema/schema.js'

const MAX_STORED_BYTES = 1.5 * 2 ** 20
const MAX_MESSAGE_BYTES = 2 * 2 ** 20
/** A field's tag and length in protobuf. */
const FRAMING_BYTES = 2

/** At least the size of a value in any encoding, and much cheaper to find. */
function upperBound(value: unknown): number {
  if (typeof value === 'string') return 6 * value.length + 3
  if (!isContainer(value)) return 25
  let bytes = 3
  if (Array.isArray(value)) for (const item of value) bytes += upperBound(item)
  else for (const key in value) bytes += 6 * key.length + 3 + upperBound((value as Fields)[key])
  return bytes
}

const jsonBytes = (value: unknown): number => utf8Length(stringifyJson(value ?? null))

/** Close to the size in protobuf, which has no field names, escapes or base64. */
function protobufBytes(value: unknown, schema: Schema | undefined): number {
  if (typeof value === 'string') {
    return schema?.type === 'scalar' && schema.format === 'bytes' ? base64Length(value) : utf8Length(value)
  }
  if (Array.isArray(value) && schema?.type === 'list') {
    return value.reduce((sum: number, item) => sum + FRAMING_BYTES + protobufBytes(item, schema.items), 0)
  }
  if (!isFields(value) || schema?.type !== 'object' || (schema.fields.size === 0 && !schema.values)) {
    return jsonBytes(value)
  }
  let bytes = 0
  for (const key in value) {
    const field = schema.fields.get(key)
    const keyBytes = field ? 0 : utf8Length(key) + 2 * FRAMING_BYTES
    bytes += FRAMING_BYTES + keyBytes + protobufBytes(value[key], field?.schema ?? schema.values)
  }
  return bytes
}

/** What etcd says to an object that is too large for it. */
export function sizeRefusal(definition: KindDefinition, object: KubeObject): Refusal | undefined {
  if (upperBound(object) <= MAX_STORED_BYTES) return undefined
  // etcd keeps the version beside the object.
  const stored = withoutMetadata(object, ['resourceVersion'])
  const bytes = definition.custom ? jsonBytes(stored) : protobufBytes(stored, definition.schema())
  if (bytes <= MAX_STORED_BYTES) return undefined
  return unclassified(
    bytes <= MAX_MESSAGE_BYTES
      ? 'etcdserver: request is too large'
      : `rpc error: code = ResourceExhausted desc = trying to send message larger than max (${bytes} vs. ${MAX_MESSAGE_BYTES})`,
  )
}

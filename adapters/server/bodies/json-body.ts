import { badRequest } from '../../../sim/apiserver/contract/refusal.js'
import { duplicateFields } from './duplicate-fields.js'
import { parseJson } from '../../../core/objects/json/json-text.js'

export interface Body {
  readonly value: unknown
  /** The paths of keys that JSON text has twice; the last one counts. */
  readonly duplicates?: readonly string[]
}

export function parseJsonBody(bytes: Buffer): Body {
  const text = bytes.toString()
  let value: unknown
  try {
    value = parseJson(text)
  } catch (thrown) {
    // The parser's own message may quote the body, which may be a Secret.
    const position = /at position \d+/.exec(String(thrown))?.[0]
    throw badRequest(`the body is not valid JSON${position ? ` ${position}` : ''}`)
  }
  return { value, duplicates: duplicateFields(text) }
}

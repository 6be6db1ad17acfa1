import { itemsAt, valueAt } from '../../core/objects/json/fields.js'
import type { KubeObject } from '../../core/objects/object.js'
import type { ApiResponse } from '../../core/programs/wire.js'
import { isSecret } from '../../core/snapshots/format.js'

const SLIPS_WITHOUT_VALUES =
  /cannot unmarshal \w+ into Go struct field [\w.]+ of type \S+|\.(?:data|stringData)[\w.-]*: expected \w+/

export const messageOf = ({ status, body }: ApiResponse): string =>
  String(valueAt(body, 'message') ?? `status ${status}`)

/** The hub said nothing about the manifest: it did not answer, or these credentials may not ask. */
export const isUnanswered = (response: ApiResponse): boolean =>
  [0, 401, 429, 502, 503, 504].includes(response.status) || lacksRight(response)

export const lacksRight = (response: ApiResponse): boolean =>
  response.status === 403 && / cannot \w+ resource "/.test(messageOf(response))

/** Why the hub refuses a manifest. A server quotes what it refuses, so of a Secret only the fields are named. */
export function refusalOf(manifest: KubeObject, response: ApiResponse): string {
  const message = messageOf(response)
  // With an unknown field, the message quotes the whole patch.
  const unknown = message.match(/unknown field "[^"]*"|\.[\w.]+: field not declared in schema/g)
  if (unknown) return [...new Set(unknown)].join(', ')
  if (!isSecret(manifest)) return message.replace(/patch: Invalid value: ".*": /s, '')
  if (response.status === 404) return message
  if (message.includes('base64')) return 'a value in data is not base64; plain text goes in stringData'
  const slip = SLIPS_WITHOUT_VALUES.exec(message)
  if (slip) return slip[0]
  const causes = itemsAt(valueAt(response.body, 'details'), 'causes')
  const fields = causes.map(
    (cause) => `${String(valueAt(cause, 'field'))} (${String(valueAt(cause, 'reason'))})`,
  )
  return `status ${response.status}${fields.length > 0 ? ` for ${fields.join(', ')}` : ''}; its message is hidden, since it may quote a value`
}

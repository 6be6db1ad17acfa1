import { compareText, isFields, own } from '../../../core/objects/json/fields.js'
import type { KubeObject, Labels } from '../../../core/objects/object.js'
import { base64Length, decodeBase64, encodeBase64 } from '../../../core/objects/text/base64.js'
import { type FieldError, NO_ERRORS, immutable, invalid, required, tooLong } from '../contract/field-error.js'
import { MAX_DATA_BYTES, dataOf, totalBytes, validateImmutable, validateKeys } from './data-map.js'
import { fieldsAt } from './generic/hooks.js'
import type { KindRules } from '../contract/kind-rules.js'

const ACCOUNT_ANNOTATION = 'kubernetes.io/service-account.name'

function holdsJsonObject(encoded: string): boolean {
  try {
    const value: unknown = JSON.parse(decodeBase64(encoded) ?? '')
    return value === null || isFields(value)
  } catch {
    return false
  }
}

const missing = (data: Labels, ...keys: readonly string[]): readonly FieldError[] =>
  keys.filter((key) => !Object.hasOwn(data, key)).map((key) => required(`data[${key}]`))

function validateRegistryLogin(data: Labels, key: string): readonly FieldError[] {
  const value = own(data, key)
  if (value === undefined || holdsJsonObject(value)) return missing(data, key)
  return [invalid(`data[${key}]`, '<secret contents redacted>', 'must be a JSON object')]
}

function validateType(secret: KubeObject, data: Labels): readonly FieldError[] {
  switch (secret.type) {
    case 'kubernetes.io/service-account-token':
      return own(secret.metadata.annotations, ACCOUNT_ANNOTATION)
        ? NO_ERRORS
        : [required(`metadata.annotations[${ACCOUNT_ANNOTATION}]`)]
    case 'kubernetes.io/dockercfg':
      return validateRegistryLogin(data, '.dockercfg')
    case 'kubernetes.io/dockerconfigjson':
      return validateRegistryLogin(data, '.dockerconfigjson')
    case 'kubernetes.io/basic-auth': {
      const errors = missing(data, 'username', 'password')
      return errors.length === 2 ? errors : NO_ERRORS
    }
    case 'kubernetes.io/ssh-auth':
      return own(data, 'ssh-privatekey') ? NO_ERRORS : [required('data[ssh-privatekey]')]
    case 'kubernetes.io/tls':
      return missing(data, 'tls.crt', 'tls.key')
    default:
      return NO_ERRORS
  }
}

export const secretRules: KindRules = {
  selectableFields: fieldsAt('type'),
  defaults(draft) {
    draft.type ||= 'Opaque'
    if (draft.stringData === undefined) return
    const encoded = Object.entries(dataOf(draft, 'stringData')).map(
      ([key, text]) => [key, encodeBase64(text)] as const,
    )
    const entries = [...Object.entries(dataOf(draft, 'data')), ...encoded]
    draft.data = Object.fromEntries(entries.sort(([left], [right]) => compareText(left, right)))
    delete draft.stringData
  },
  validate(secret, { old, sent }) {
    const data = dataOf(secret, 'data')
    return NO_ERRORS.concat(
      old && old.type !== secret.type ? immutable('type', secret.type) : NO_ERRORS,
      // To this check alone, empty data is not absent data.
      validateImmutable(isFields(sent?.data) ? { ...secret, data } : secret, old, ['data']),
      validateKeys(data, 'data'),
      totalBytes(data, base64Length) > MAX_DATA_BYTES ? tooLong('data', MAX_DATA_BYTES) : NO_ERRORS,
      validateType(secret, data),
    )
  },
}

import { compareText, isFields, own } from '../../../core/objects/json/fields.js'
import { parseJson } from '../../../core/objects/json/json-text.js'
import type { KubeObject, Labels } from '../../../core/objects/object.js'
import { base64Length, decodeBase64, encodeBase64 } from '../../../core/objects/text/base64.js'
import { tooLong } from '../contract/field-error.js'
import { MAX_DATA_BYTES, dataOf, totalBytes, checkImmutable, checkKeys } from './data-map.js'
import { fieldsAt } from './generic/hooks.js'
import type { KindRules } from '../contract/kind-rules.js'
import { type Findings, checkedBy } from './generic/findings.js'

const ACCOUNT_ANNOTATION = 'kubernetes.io/service-account.name'
const LOGIN_KEYS = ['username', 'password']

function holdsJsonObject(encoded: string): boolean {
  try {
    const value: unknown = parseJson(decodeBase64(encoded) ?? '')
    return value === null || isFields(value)
  } catch {
    return false
  }
}

function checkRegistryLogin(found: Findings, data: Labels, key: string): void {
  const value = own(data, key)
  if (value === undefined) found.required(`data[${key}]`)
  else if (!holdsJsonObject(value))
    found.invalid(`data[${key}]`, '<secret contents redacted>', 'must be a JSON object')
}

function checkType(found: Findings, { type, metadata }: KubeObject, data: Labels): void {
  const lacks = (key: string): boolean => !Object.hasOwn(data, key)
  if (type === 'kubernetes.io/service-account-token' && !own(metadata.annotations, ACCOUNT_ANNOTATION))
    found.required(`metadata.annotations[${ACCOUNT_ANNOTATION}]`)
  if (type === 'kubernetes.io/dockercfg') checkRegistryLogin(found, data, '.dockercfg')
  if (type === 'kubernetes.io/dockerconfigjson') checkRegistryLogin(found, data, '.dockerconfigjson')
  if (type === 'kubernetes.io/basic-auth' && LOGIN_KEYS.every(lacks))
    for (const key of LOGIN_KEYS) found.required(`data[${key}]`)
  if (type === 'kubernetes.io/ssh-auth' && !own(data, 'ssh-privatekey'))
    found.required('data[ssh-privatekey]')
  if (type === 'kubernetes.io/tls')
    for (const key of ['tls.crt', 'tls.key'].filter(lacks)) found.required(`data[${key}]`)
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
  validate: checkedBy((found, secret, { old, sent }) => {
    const data = dataOf(secret, 'data')
    if (old) found.unchanged('type', secret.type, old.type)
    // To this check alone, empty data is not absent data.
    if (old?.immutable)
      checkImmutable(found, isFields(sent?.data) ? { ...secret, data } : secret, old, ['data'])
    checkKeys(found, 'data', data)
    if (totalBytes(data, base64Length) > MAX_DATA_BYTES) found.add(tooLong('data', MAX_DATA_BYTES))
    checkType(found, secret, data)
  }),
}

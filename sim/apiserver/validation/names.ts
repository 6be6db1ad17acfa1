import {
  isDnsLabel,
  isDnsSubdomain,
  isLabelValue,
  isQualifiedName,
} from '../../../core/objects/text/names.js'
import { utf8Length } from '../../../core/objects/text/utf8.js'
import type { NameRule } from '../contract/kind-rules.js'

/** Each function here lists what is wrong with a text, in the words that clients get from a real server. */
type Objections = readonly string[]

/** Not frozen: V8 loops slowly over a frozen list. */
const NONE: Objections = []
const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?'
const NAME_PART = '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]'

function format(
  pattern: string,
  maxLength: number,
  rule: string,
  examples: readonly string[],
  unit = 'characters',
): (text: string) => Objections {
  const expression = new RegExp(`^(?:${pattern})$`)
  const shown = examples.map((example) => `'${example}', `).join(' or ')
  const mismatch = `${rule} (e.g. ${shown}regex used for validation is '${pattern}')`
  return (text) => [
    ...(utf8Length(text) > maxLength ? [`must be no more than ${maxLength} ${unit}`] : []),
    ...(expression.test(text) ? [] : [mismatch]),
  ]
}

const ENDS = 'must start and end with an alphanumeric character'
const subdomain = format(
  `${LABEL}(\\.${LABEL})*`,
  253,
  `a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and ${ENDS}`,
  ['example.com'],
)
const label = format(
  LABEL,
  63,
  `a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and ${ENDS}`,
  ['my-name', '123-abc'],
)
const NAME_RULE = `must consist of alphanumeric characters, '-', '_' or '.', and ${ENDS}`
const namePart = format(NAME_PART, 63, NAME_RULE, ['MyName', 'my.name', '123-abc'])
const labelValue = format(
  `(${NAME_PART})?`,
  63,
  `a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and ${ENDS}`,
  ['MyValue', 'my_value', '12345'],
)
const dataKey = format(
  '[-._a-zA-Z0-9]+',
  253,
  "a valid config key must consist of alphanumeric characters, '-', '_' or '.'",
  ['key.name', 'KEY_NAME', 'key-name'],
)

export const dns1035LabelObjections: (text: string) => Objections = format(
  '[a-z]([-a-z0-9]*[a-z0-9])?',
  63,
  "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character",
  ['my-name', 'abc-123'],
)

export const dnsSubdomainObjections = (text: string): Objections =>
  isDnsSubdomain(text) ? NONE : subdomain(text)

export function dnsLabelObjections(text: string): Objections {
  if (isDnsLabel(text)) return NONE
  return text.length <= 63 && isDnsSubdomain(text) ? ['must not contain dots'] : label(text)
}

export const labelValueObjections = (text: string): Objections =>
  isLabelValue(text) ? NONE : labelValue(text)

export function qualifiedNameObjections(text: string): Objections {
  if (isQualifiedName(text)) return NONE
  const parts = text.split('/')
  if (parts.length > 2) {
    const suffix = "with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')"
    return [`a qualified name ${namePart('/').join('')} ${suffix}`]
  }
  const name = parts.pop() ?? ''
  const ofPrefix = parts.flatMap((prefix) => (prefix ? subdomain(prefix) : ['must be non-empty']))
  const ofName = [...(name ? [] : ['must be non-empty']), ...namePart(name)]
  return [...ofPrefix.map((rule) => `prefix part ${rule}`), ...ofName.map((rule) => `name part ${rule}`)]
}

/** For a key of a ConfigMap or a Secret. */
export function dataKeyObjections(text: string): Objections {
  if (/^[-\w][-.\w]{0,252}$/.test(text)) return NONE
  if (text === '.' || text === '..') return [`must not be '${text}'`]
  return [...dataKey(text), ...(text.startsWith('..') ? ["must not start with '..'"] : [])]
}

/** A prefix may end with a dash, since a suffix will follow. */
const nameRule =
  (objections: (text: string) => Objections): NameRule =>
  (name, isPrefix) =>
    objections(isPrefix && name.length > 1 && name.endsWith('-') ? `${name.slice(0, -2)}a` : name)

export const dnsSubdomainName: NameRule = nameRule(dnsSubdomainObjections)
export const dnsLabelName: NameRule = nameRule(dnsLabelObjections)
export const dns1035LabelName: NameRule = nameRule(dns1035LabelObjections)

/** The least that every name must satisfy: it fits in a URL's path. */
export const pathSegmentName: NameRule = (name, isPrefix) => {
  if (!isPrefix && (name === '.' || name === '..')) return [`may not be '${name}'`]
  if (!name.includes('/') && !name.includes('%')) return NONE
  return ['/', '%'].filter((char) => name.includes(char)).map((char) => `may not contain '${char}'`)
}

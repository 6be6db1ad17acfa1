const LABEL = '[a-z0-9](?:[-a-z0-9]*[a-z0-9])?'
const DNS_LABEL = new RegExp(`^${LABEL}$`)
const DNS_SUBDOMAIN = new RegExp(`^${LABEL}(?:\\.${LABEL})*$`)
const NAME = '[A-Za-z0-9](?:[-\\w.]*[A-Za-z0-9])?'
const NAME_PART = new RegExp(`^${NAME}$`)
const QUALIFIED_NAME = new RegExp(`^(?:${LABEL}(?:\\.${LABEL})*/)?${NAME}$`)

/** A name such as a namespace's: lower-case letters, digits and inner dashes, up to 63. */
export const isDnsLabel = (text: string): boolean => text.length <= 63 && DNS_LABEL.test(text)

/** The name of most objects. Kubernetes limits the whole to 253 characters, but not each part to 63. */
export const isDnsSubdomain = (text: string): boolean => text.length <= 253 && DNS_SUBDOMAIN.test(text)

/** A label value, which may be empty. */
export const isLabelValue = (text: string): boolean =>
  text === '' || (text.length <= 63 && NAME_PART.test(text))

/** A label key: a name, optionally after a DNS subdomain and a slash. */
export function isQualifiedName(text: string): boolean {
  const slash = text.indexOf('/')
  return slash <= 253 && text.length - slash - 1 <= 63 && QUALIFIED_NAME.test(text)
}

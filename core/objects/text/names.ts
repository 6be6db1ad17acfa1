const LABEL = '[a-z0-9](?:[-a-z0-9]*[a-z0-9])?'
const DNS_LABEL = new RegExp(`^${LABEL}$`)
const DNS_SUBDOMAIN = new RegExp(`^${LABEL}(?:\\.${LABEL})*$`)
const NAME_PART = /^[A-Za-z0-9](?:[-\w.]*[A-Za-z0-9])?$/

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
  const name = text.slice(slash + 1)
  return name !== '' && isLabelValue(name) && (slash < 0 || isDnsSubdomain(text.slice(0, slash)))
}

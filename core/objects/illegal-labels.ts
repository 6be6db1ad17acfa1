import type { Problem } from './codecs.js'
import type { Labels } from './object.js'
import { isDnsSubdomain, isLabelValue, isQualifiedName } from './text/names.js'

const MAX_NAME_LENGTH = 63

const codeOf = (char: string): string => char.charCodeAt(0).toString(16).padStart(4, '0')

/** All but plain ASCII is escaped, so that a no-break space or a Cyrillic letter can be seen. */
const quoted = (text: string): string =>
  JSON.stringify(text).replace(/[^ -~]/g, (char) => `\\u${codeOf(char)}`)

function causeInName(name: string): string {
  const [stray] = /[^-\w.]/u.exec(name) ?? []
  if (stray) return `it has ${quoted(stray)}, and may have only letters, digits, "-", "_" and "."`
  return name.length > MAX_NAME_LENGTH
    ? `it has ${name.length} characters, and may have ${MAX_NAME_LENGTH}`
    : 'it must start and end with a letter or digit'
}

/** Says what is wrong with a label's key, if anything. */
export function illegalKey(key: string, path: Problem['path']): readonly Problem[] {
  if (isQualifiedName(key)) return []
  const slash = key.indexOf('/')
  const cause =
    slash < 0 || isDnsSubdomain(key.slice(0, slash))
      ? causeInName(key.slice(slash + 1))
      : 'its prefix must be a lower-case DNS name of up to 253 characters'
  return [{ path, message: `the label key ${quoted(key)} is illegal: ${cause}` }]
}

/** The keys and values that Kubernetes would refuse, and that no selector can therefore name. */
export const illegalLabels = (labels: Labels | undefined, path: Problem['path']): readonly Problem[] =>
  Object.entries(labels ?? {}).flatMap(([key, value]) => {
    const at = [...path, key]
    const message = `the value ${quoted(value)} of the label ${quoted(key)} is illegal: ${causeInName(value)}`
    return [...illegalKey(key, at), ...(isLabelValue(value) ? [] : [{ path: at, message }])]
  })

import { RESERVED } from '../../cel/syntax/parse.js'

const WORDS: Readonly<Record<string, string>> = { __: 'underscores', '.': 'dot', '-': 'dash', '/': 'slash' }
const SIGNS: ReadonlyMap<string, string> = new Map(Object.entries(WORDS).map(([sign, word]) => [word, sign]))

/** The name under which a rule reads a property, if it can. */
export function escapedName(property: string): string | undefined {
  if (RESERVED.has(property)) return `__${property}__`
  if (!/^[-./A-Za-z_][-./\w]*$/.test(property)) return undefined
  return property.replace(/__|[-./]/g, (sign) => `__${WORDS[sign]}__`)
}

/** The property that a name in a rule stands for, if any. */
export function propertyNamed(name: string): string | undefined {
  if (!name.includes('__')) return name
  // Every second part is a word between double underscores.
  const parts = name.split(/__([^_]+)__/).map((part, index, all) => {
    if (index % 2 === 0) return part
    return SIGNS.get(part) ?? (all.join('') === part && RESERVED.has(part) ? part : undefined)
  })
  return parts.includes(undefined) ? undefined : parts.join('')
}

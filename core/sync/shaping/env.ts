import { type Fields, isFields } from '../../objects/json/fields.js'

/** `$$` is an escaped dollar, and `$(NAME)` stands for the value that NAME has at that point of the list. */
const EXPANSION = /\$\$|\$\(([^)]*)\)/g

const textOf = ({ value }: Fields): string => (typeof value === 'string' ? value : '')

const referencesIn = (text: string): string[] =>
  [...text.matchAll(EXPANSION)].flatMap(([, name]) => name ?? [])

/** Whether the value means the same inside another, anywhere up to and in the entry that replaces it. */
function canBeInlined(entry: Fields, between: readonly Fields[]): boolean {
  const text = textOf(entry)
  const isOpenEnded = /\$\(|\$$/.test(text.replace(EXPANSION, '_'))
  const references = referencesIn(text)
  return !entry.valueFrom && !isOpenEnded && !between.some(({ name }) => references.includes(String(name)))
}

/**
 * A container's `env` with each name once, and the values that the kubelet would have given it. The last
 * entry of a name stays. An earlier one that is referred to is written into the reference or, where its
 * value is not known here, stays under another name.
 */
export function withoutRepeatedNames(env: unknown): unknown {
  if (!Array.isArray(env) || env.length < 2 || !env.every(isFields)) return env
  const names = new Set(env.map(({ name }) => name))
  if (names.size === env.length) return env

  const standIns = new Map<unknown, string>()
  const entries: Fields[] = []
  for (const [position, written] of env.entries()) {
    const value = textOf(written).replace(EXPANSION, (whole, name) => standIns.get(name ?? null) ?? whole)
    const entry = value === textOf(written) ? written : { ...written, value }
    const next = env.findIndex(({ name }, index) => index > position && name === written.name)
    if (next < 0) {
      standIns.delete(written.name)
      entries.push(entry)
    } else if (canBeInlined(entry, env.slice(position + 1, next))) standIns.set(written.name, value)
    else {
      let name = `${String(written.name)}_EARLIER_${position}`
      while (names.has(name)) name += '_'
      standIns.set(written.name, `$(${name})`)
      entries.push({ ...entry, name })
    }
  }
  return entries.reduceRight<Fields[]>((later, entry) => {
    const isNeeded =
      names.has(entry.name) || later.some((each) => referencesIn(textOf(each)).includes(String(entry.name)))
    return isNeeded ? [entry, ...later] : later
  }, [])
}

import * as E from 'fp-ts/lib/Either.js'
import type { Member } from '../../objects/fleet.js'
import { type Fields, isContainer, isFields, own } from '../../objects/json/fields.js'
import { isQualifiedName } from '../../objects/text/names.js'

/** What a placeholder can tell of a member. */
export type Named = Pick<Member, 'name' | 'labels'>

/** Other `${...}`, such as a shell's variables, are plain text. */
const PLACEHOLDER = /\$\{cluster\.([^}]*)\}/g
const LABEL = 'labels.'

/** What stands after `cluster.` in each placeholder of the values. */
function placeholdersIn(value: unknown, found: string[] = []): string[] {
  if (isContainer(value)) for (const child of Object.values(value)) placeholdersIn(child, found)
  else if (typeof value === 'string' && value.includes('${cluster.'))
    for (const [, path = ''] of value.matchAll(PLACEHOLDER)) found.push(path)
  return found
}

const isKnown = (path: string): boolean =>
  path === 'name' || (path.startsWith(LABEL) && isQualifiedName(path.slice(LABEL.length)))

export function objectionToPlaceholders(merge: Fields): string | undefined {
  const unknown = placeholdersIn(merge).find((path) => !isKnown(path))
  return unknown === undefined
    ? undefined
    : `\${cluster.${unknown.slice(0, 80)}} is neither \${cluster.name} nor \${cluster.labels.KEY}`
}

const fillingOf = (path: string, { name, labels }: Named): string | undefined =>
  path === 'name' ? name : own(labels, path.slice(LABEL.length))

/** Equal for members that fill a patch in alike. */
export const fillingsOf = (merge: Fields, member: Named): string =>
  JSON.stringify(placeholdersIn(merge).map((path) => fillingOf(path, member) ?? null))

/** The patch as one member gets it, or the label that the member lacks. */
export function filledIn(merge: Fields, member: Named): E.Either<string, Fields> {
  const missing = placeholdersIn(merge).find((path) => fillingOf(path, member) === undefined)
  if (missing !== undefined) return E.left(`the member has no label ${missing.slice(LABEL.length)}`)
  const fill = (value: unknown): unknown => {
    if (typeof value === 'string')
      return value.replace(PLACEHOLDER, (_, path: string) => fillingOf(path, member) ?? '')
    if (Array.isArray(value)) return value.map(fill)
    if (!isFields(value)) return value
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, fill(child)]))
  }
  return E.right(fill(merge) as Fields)
}

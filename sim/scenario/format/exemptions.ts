import {
  type Decoded,
  described,
  listOf,
  matching,
  nonEmptyText,
  refined,
  struct,
} from '../../../core/objects/codecs.js'
import { groupOf, type Kind, type KubeObject } from '../../../core/objects/object.js'

const pointers = refined(
  listOf(matching('a JSON pointer, such as /spec/size', /^(\/([^/~]|~[01])+)+$/)),
  (paths) => (paths.length > 0 ? undefined : 'the list is empty; leave it out to mean whole objects'),
)

export const exemption = refined(
  struct(
    {},
    {
      kind: described('Such as Secret, or Database.example.com; any by default.', nonEmptyText),
      name: described('A * stands for any text; any by default.', nonEmptyText),
      paths: described(
        'JSON pointers, in which a * stands for any text; whole objects by default.',
        pointers,
      ),
    },
  ),
  ({ kind, name, paths }) => (kind || name || paths ? undefined : 'needs a kind, a name or paths'),
)

/** Some objects, or some of their fields. */
export type Exemption = Decoded<typeof exemption>

/** Whether the text fits a pattern in which `*` stands for any text. */
export function fitsPattern(pattern: string, text: string): boolean {
  const [first = '', ...parts] = pattern.split('*')
  const last = parts.pop()
  if (last === undefined) return pattern === text
  let from = first.length
  for (const part of parts) {
    const found = text.indexOf(part, from)
    if (found < 0) return false
    from = found + part.length
  }
  return text.startsWith(first) && text.slice(from).endsWith(last)
}

/** Whether `Database` or `Database.example.com`, in either case, names the kind. */
const namesKind = (written: string, { apiVersion, kind }: Kind): boolean =>
  [kind, `${kind}.${groupOf(apiVersion)}`].some((each) => each.toLowerCase() === written.toLowerCase())

export const exemptionsOf = (object: KubeObject, all: readonly Exemption[] = []): Exemption[] =>
  all.filter(
    ({ kind, name = '*' }) =>
      (kind === undefined || namesKind(kind, object)) && fitsPattern(name, object.metadata.name),
  )

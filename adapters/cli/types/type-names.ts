import { groupBy } from '../../../core/objects/group-by.js'
import { groupKind, groupOf, type Kind, versionOf } from '../../../core/objects/object.js'
import { compareVersions } from '../../../sim/apiserver/discovery/api-groups.js'

/** The module imports the first two, and the compiler keeps the third for itself. */
const TAKEN = ['TypedKind', 'TypedObject', 'Object']

/** `ExampleCom` for `example.com`. */
const wordsOf = (text: string): string =>
  text
    .split(/[^A-Za-z0-9]+/)
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join('')

/**
 * A kind's name goes to the version that a server prefers, and the others add theirs: `GatewayV1beta1`.
 * Where two would share a name, each starts with its group.
 */
export function withTypeNames<A extends Kind>(
  kinds: readonly A[],
): readonly (A & { readonly name: string })[] {
  const wanted = [...groupBy(kinds, groupKind).values()].flatMap((versions) =>
    versions
      .toSorted((left, right) => compareVersions(versionOf(left.apiVersion), versionOf(right.apiVersion)))
      .map((each, index) => ({
        each,
        name: wordsOf(`${each.kind} ${index > 0 ? versionOf(each.apiVersion) : ''}`),
      })),
  )
  const bearers = groupBy([...TAKEN, ...wanted.map(({ name }) => name)], (name) => name)
  const clashing = new Set(
    wanted.filter(({ name }) => bearers.get(name)?.length !== 1).map(({ each }) => groupKind(each)),
  )
  const used = new Set(TAKEN)
  return wanted.map(({ each, name }) => {
    const group = clashing.has(groupKind(each)) ? wordsOf(groupOf(each.apiVersion)) : ''
    let free = `${group}${name}`.replace(/^(?![A-Z])/, '_')
    while (used.has(free)) free += '_'
    used.add(free)
    return { ...each, name: free }
  })
}

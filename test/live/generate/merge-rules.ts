import { groupKind } from '../../../core/objects/object.js'
import type { DefinitionRow, KindRow, TypeRow } from '../../../sim/apiserver/schema/table.js'

export const mergeRulesFile = '../../../core/placement/what-to-hold/merge/rules.generated.ts'

/** A copy has no status, and an override may not touch the lists in an object's own metadata. */
const isNeverMerged = (field: string) => field === 'status' || field === 'metadata'

/** The fields of built-in kinds that have a patch strategy, and those that lead to one. */
export function mergeRulesModule(
  header: string,
  kinds: readonly KindRow[],
  definitions: ReadonlyMap<string, DefinitionRow>,
): string {
  const structs = new Map<string, Record<string, unknown[]>>()
  const shortName = (name: string) => name.split('.').slice(-3).join('.')

  function visit(type: TypeRow, merges: boolean, isRoot = false): string {
    if (typeof type === 'string' || 'any' in type) return ''
    if ('list' in type) return merges ? visit(type.list, false) : ''
    if ('map' in type) {
      if (visit(type.map, false)) throw new Error(`the values of ${JSON.stringify(type)} have merge rules`)
      return ''
    }
    const rules: Record<string, unknown[]> = {}
    for (const [name, child, , { patchStrategies, patchMergeKey } = {}] of definitions.get(type.ref)!
      .fields) {
      if (isRoot && isNeverMerged(name)) continue
      const within = visit(child, patchStrategies?.includes('merge') ?? false)
      const strategy = [patchStrategies, patchMergeKey].filter((each) => each !== undefined)
      if (within || patchStrategies) rules[name] = [within, ...strategy]
    }
    if (Object.keys(rules).length === 0) return ''
    structs.set(shortName(type.ref), rules)
    return shortName(type.ref)
  }

  const roots = new Map<string, string>()
  for (const kind of kinds.filter(({ verbs }) => verbs.includes('patch'))) {
    const struct = visit({ ref: kind.definition }, false, true)
    if (struct && roots.has(groupKind(kind))) throw new Error(`${kind.kind} has merge rules in two versions`)
    if (struct) roots.set(groupKind(kind), struct)
  }
  const lines = (rows: ReadonlyMap<string, unknown>) =>
    [...rows].map(([key, row]) => `  ${JSON.stringify(key)}: ${JSON.stringify(row)},\n`).join('')
  return `${header}
type Rule = readonly [within: string, patchStrategies?: readonly string[], patchMergeKey?: string]

/** By group and kind. A kind that is not here has no list that is merged. */
export const kindStructs: Readonly<Record<string, string>> = {
${lines(roots)}}

/** By struct and field. */
export const structRules: Readonly<Record<string, Readonly<Record<string, Rule>>>> = {
${lines(structs)}}
`
}

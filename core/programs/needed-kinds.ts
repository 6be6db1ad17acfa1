import { jsonEqual } from '../objects/json/fields.js'
import { type Definition, definitionIn } from '../objects/typed/typed-kind.js'
import type { Controller, Source } from './controller.js'

/** All that the controllers say of the kinds that they touch, each with the clusters in which they do. */
export const kindsNeededBy = (controllers: readonly Controller[]): readonly Source[] =>
  controllers.flatMap(({ watches, uses = [] }) => [
    ...watches,
    ...watches.flatMap(({ ownerKind, clusters }) => (ownerKind ? [{ ...ownerKind, clusters }] : [])),
    ...uses,
  ])

/** Those among the kinds that `defineResource` made, each once. */
export function definitionsAmong(kinds: readonly Source[]): readonly Definition[] {
  const byName = new Map<string, Definition>()
  for (const definition of kinds.flatMap((kind) => definitionIn(kind) ?? [])) {
    const { name } = definition.crd.metadata
    if (!jsonEqual((byName.get(name) ?? definition).crd, definition.crd))
      throw new TypeError(`controllers: two different resources would both be the CRD ${name}`)
    byName.set(name, definition)
  }
  return [...byName.values()]
}

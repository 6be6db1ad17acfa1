import { type Kind, kindKey } from '../../../core/objects/object.js'
import { kindRules } from './registry.js'
import type { KindDefinition } from '../contract/kind-rules.js'
import { traitsOf } from './traits.js'
import { resourceName } from '../contract/refusal.js'
import { type BuiltInKind, builtInKinds } from '../schema/built-in.js'
import { decodeTyped } from '../schema/decode.js'

/** Definitions by `apiVersion` and then by kind, so that finding one builds no key. */
type Index = ReadonlyMap<string, ReadonlyMap<string, KindDefinition>>

function indexOf(definitions: readonly KindDefinition[]): Index {
  const index = new Map<string, Map<string, KindDefinition>>()
  for (const definition of definitions) {
    const { apiVersion, kind } = definition.served
    index.set(apiVersion, (index.get(apiVersion) ?? new Map<string, KindDefinition>()).set(kind, definition))
  }
  return index
}

function definitionOf({ singular, shortNames, categories, schema, ...served }: BuiltInKind): KindDefinition {
  const ownRules = kindRules.get(kindKey(served))
  const storage = ownRules?.storage ?? resourceName(served)
  return {
    served: Object.freeze(served),
    singular,
    shortNames,
    categories,
    custom: false,
    storage,
    schema,
    decode: (body) => decodeTyped(schema(), body),
    rules: { ...traitsOf(storage), ...ownRules },
  }
}

const BUILT_IN = builtInKinds.map(definitionOf)
const BUILT_IN_INDEX = indexOf(BUILT_IN)

/** For each built-in resource, the kind in whose shape it is stored: the preferred one that is no view. */
const STORED_KINDS = new Map(
  BUILT_IN.filter(({ rules }) => !rules.view)
    .reverse()
    .map((kind) => [kind.storage, kind]),
)

/** The kind whose `stored` hook follows the writes through a definition. */
export const storedKindOf = (definition: KindDefinition): KindDefinition =>
  (definition.rules.view && STORED_KINDS.get(definition.storage)) || definition

/** False for a kind whose answers are computed, such as a review, and for a version that needs a conversion. */
export function isModelled(definition: KindDefinition): boolean {
  const { custom, served, rules, storage } = definition
  return (
    custom || (served.verbs.includes('watch') && (!!rules.view || STORED_KINDS.get(storage) === definition))
  )
}

const TERMINATING_VERBS = ['delete', 'deletecollection', 'get', 'list', 'watch']

/** The kinds that one server serves. The built-in ones are shared by all servers. */
export class Catalog {
  private readonly custom = new Map<string, readonly KindDefinition[]>()
  private readonly terminating = new Set<string>()
  private customIndex: Index | undefined

  find({ apiVersion, kind }: Kind): KindDefinition | undefined {
    return BUILT_IN_INDEX.get(apiVersion)?.get(kind) ?? this.customIndex?.get(apiVersion)?.get(kind)
  }

  all(): readonly KindDefinition[] {
    return BUILT_IN.concat(...this.custom.values())
  }

  isBuiltIn(storage: string): boolean {
    return STORED_KINDS.has(storage)
  }

  /** The served versions of a CRD. */
  versionsOf(storage: string): readonly KindDefinition[] {
    return this.custom.get(storage) ?? []
  }

  /** Replaces the served versions of a CRD. */
  serve(storage: string, definitions: readonly KindDefinition[], isTerminating: boolean): void {
    if (definitions.length > 0) this.custom.set(storage, definitions)
    else this.custom.delete(storage)
    if (isTerminating) this.terminating.add(storage)
    else this.terminating.delete(storage)
    this.customIndex = indexOf([...this.custom.values()].flat())
  }

  /** The kind as discovery shows it. A CRD that is being deleted lists fewer verbs than it allows. */
  discovered({ served, storage }: KindDefinition): KindDefinition['served'] {
    return this.isTerminating(storage) ? { ...served, verbs: TERMINATING_VERBS } : served
  }

  /** Whether a resource's CRD is being deleted. */
  isTerminating(storage: string): boolean {
    return this.terminating.has(storage)
  }
}

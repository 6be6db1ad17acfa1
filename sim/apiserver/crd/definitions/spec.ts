import type { Condition } from '../../../../core/conditions/condition.js'
import type { ClientConfig } from '../../contract/webhooks.js'

// The server has decoded a definition against its built-in schema, so these fields have their types.
// Any of them may still be missing.

export interface Names {
  readonly plural?: string
  readonly singular?: string
  readonly shortNames?: readonly string[]
  readonly kind?: string
  readonly listKind?: string
  readonly categories?: readonly string[]
}

export interface ScalePaths {
  readonly specReplicasPath?: string
  readonly statusReplicasPath?: string
  readonly labelSelectorPath?: string
}

export interface Version {
  readonly name?: string
  readonly served?: boolean
  readonly storage?: boolean
  readonly deprecated?: boolean
  readonly deprecationWarning?: string
  readonly schema?: { readonly openAPIV3Schema?: unknown }
  readonly subresources?: { readonly status?: object; readonly scale?: ScalePaths }
  readonly additionalPrinterColumns?: readonly Readonly<
    Partial<Record<'name' | 'type' | 'format' | 'jsonPath', string>>
  >[]
  readonly selectableFields?: readonly { readonly jsonPath?: string }[]
}

export interface Conversion {
  readonly strategy?: string
  readonly webhook?: {
    readonly clientConfig?: ClientConfig
    readonly conversionReviewVersions?: readonly string[]
  }
}

export interface DefinitionSpec {
  readonly group?: string
  readonly scope?: string
  readonly names?: Names
  readonly versions?: readonly Version[] | null
  readonly conversion?: Conversion
  readonly preserveUnknownFields?: boolean
}

export interface DefinitionStatus {
  readonly acceptedNames?: Names
  readonly conditions?: readonly Condition[] | null
  readonly storedVersions?: readonly string[] | null
}

type Definition = Readonly<Record<string, unknown>>

export const specOf = (definition: Definition): DefinitionSpec => definition.spec ?? {}
export const statusOf = (definition: Definition | undefined): DefinitionStatus => definition?.status ?? {}

export const isEstablished = ({ conditions }: DefinitionStatus): boolean =>
  (conditions ?? []).some(({ type, status }) => type === 'Established' && status === 'True')

/** `.spec.replicas` as keys. */
export const splitJsonPath = (jsonPath: string): readonly string[] => jsonPath.replace(/^\./, '').split('.')

import type { Problem } from '../codecs.js'
import type { Kind, ObjectRef } from '../object.js'

/** Why selectors cannot be served. `selector` is the position in their list. */
export type SelectionError =
  | { readonly _tag: 'InvalidSelector'; readonly selector: number; readonly problems: readonly Problem[] }
  | { readonly _tag: 'UnknownSelectedKind'; readonly selector: number; readonly kind: Kind }
  | {
      readonly _tag: 'SelectorOutOfScope'
      readonly selector: number
      readonly kind: Kind
      /** The owner's namespace. */
      readonly namespace: string
      /** The other namespace; absent when the kind is cluster-scoped. */
      readonly reached?: string
    }

/** Why the manifests in a ConfigMap or Secret cannot be placed. `flaw` quotes nothing of a Secret. */
export interface InvalidManifest {
  readonly _tag: 'InvalidManifest'
  readonly wrapper: ObjectRef
  readonly flaw: string
}

export interface ResourceTooLarge {
  readonly _tag: 'ResourceTooLarge'
  readonly resource: ObjectRef
  readonly limitBytes: number
}

/** Why no revision was made. */
export type SnapshotError =
  | ResourceTooLarge
  | { readonly _tag: 'ResourceOutOfScope'; readonly resource: ObjectRef; readonly namespace: string }
  /** The owner was read from a stale cache: it has been deleted or replaced. */
  | { readonly _tag: 'OwnerGone'; readonly owner: ObjectRef }

/** Why a revision cannot be read. `part` is a snapshot resource, or a Secret that belongs to one. */
export type RevisionError =
  | { readonly _tag: 'RevisionNotFound'; readonly index: number }
  | { readonly _tag: 'PartMissing'; readonly index: number; readonly part: ObjectRef }
  | { readonly _tag: 'PartCorrupt'; readonly index: number; readonly part: ObjectRef; readonly flaw: string }

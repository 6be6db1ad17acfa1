import type { KubeObject } from '../objects/object.js'

/** One stored version of an owner's resources. */
export interface Revision {
  readonly index: number
  readonly hash: string
  /** Cleaned, frozen, and ordered by group, kind, namespace and name. */
  readonly resources: readonly KubeObject[]
}

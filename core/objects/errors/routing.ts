/** Why a write has no cluster. `kind` is written like `apps/v1/Deployment`. */
export type RoutingError =
  | { readonly _tag: 'UnconfiguredKind'; readonly kind: string }
  | { readonly _tag: 'MissingRouter'; readonly kind: string }
  | {
      readonly _tag: 'MissingRoutedValue'
      readonly kind: string
      /** What the router looked for, such as `field spec.zone`. */
      readonly wanted: string
    }
  | {
      readonly _tag: 'NoMatchingCluster'
      readonly kind: string
      /** Absent when the router is a `match` function, which has no one value. */
      readonly value?: string
    }

/** Why a write could leave one name in two clusters, or reach the wrong one of two. */
export interface CreateRefusal {
  /** `NameUnverified`: the clusters did not answer, so the name may exist there. */
  readonly _tag: 'NameTaken' | 'NameUnverified' | 'NameAmbiguous'
  readonly object: string
  readonly clusters: readonly string[]
}

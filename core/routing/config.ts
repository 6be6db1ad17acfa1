import {
  type Codec,
  listOf,
  mapOf,
  matching,
  nonEmptyText,
  type Problem,
  refined,
  satisfying,
  struct,
  text,
} from '../objects/codecs.js'
import type { KubeObject, Labels } from '../objects/object.js'

export interface Remote {
  readonly name: string
  readonly labels?: Labels
  /** Written like `v1/ConfigMap` or `apps/v1/Deployment`. */
  readonly kinds: readonly string[]
}

/** Chooses among the remotes of one kind, by exactly one of `field`, `label`, `value` and `match`. */
export interface Router {
  readonly kind: string
  /** The remote's label that must equal the object's value. `match` does without. */
  readonly clusterLabel?: string
  /** Reads the value from a dotted path such as `spec.zone`. */
  readonly field?: string
  /** Reads the value from one of the object's labels. */
  readonly label?: string
  /** Computes the value, or returns undefined for an object that lacks it. */
  readonly value?: (object: KubeObject) => string | undefined
  /** Says whether an object belongs in a remote, where one label is not enough to tell. */
  readonly match?: (object: KubeObject, remote: { readonly name: string; readonly labels: Labels }) => boolean
}

/** Which clusters serve which kinds. It may name clusters that have yet to join. */
export interface RoutingConfig {
  readonly home: { readonly name: string; readonly kinds?: readonly string[] }
  readonly remotes?: readonly Remote[]
  readonly routers?: readonly Router[]
}

const kind = matching(
  'a kind such as v1/ConfigMap or apps/v1/Deployment',
  /^([a-z0-9][-a-z0-9.]*\/)?[a-z][-a-z0-9]*\/[A-Za-z][-A-Za-z0-9]*$/,
)

/** No JSON document can hold a function, hence the schema that nothing meets. */
const callback = <A>(): Codec<A> => satisfying('a function', { not: {} }, (x) => typeof x === 'function')

function objectionToRouter(router: Router): string | undefined {
  const ways = [router.field, router.label, router.value, router.match].filter((way) => way !== undefined)
  if (ways.length !== 1) return 'needs exactly one of field and label, or in code value or match'
  if (router.match) return router.clusterLabel === undefined ? undefined : 'match takes no clusterLabel'
  if (router.clusterLabel === undefined) return "needs clusterLabel, the remotes' label to compare with"
  const readsSecret = router.kind === 'v1/Secret' && /^(data|stringData)\./.test(router.field ?? '')
  return readsSecret ? "cannot route by a Secret's data, since errors name the routed value" : undefined
}

const router: Codec<Router> = refined<Router>(
  struct(
    { kind },
    {
      clusterLabel: nonEmptyText,
      field: matching('a dotted path such as spec.zone', /^[^.]+(\.[^.]+)*$/),
      label: nonEmptyText,
      value: callback<Router['value']>(),
      match: callback<Router['match']>(),
    },
  ),
  objectionToRouter,
)

export const RoutingConfig: Codec<RoutingConfig> = struct(
  { home: struct({ name: nonEmptyText }, { kinds: listOf(kind) }) },
  {
    remotes: listOf(struct({ name: nonEmptyText, kinds: listOf(kind) }, { labels: mapOf(text) })),
    routers: listOf(router),
  },
)

/** Clusters and routers that a well-formed configuration lists twice. */
export function repetitionsIn({ home, remotes = [], routers = [] }: RoutingConfig): readonly Problem[] {
  const problems: Problem[] = []
  const names = new Set([home.name])
  for (const [index, { name }] of remotes.entries()) {
    const message = `another cluster is already named ${JSON.stringify(name)}`
    if (names.has(name)) problems.push({ path: ['remotes', index, 'name'], message })
    names.add(name)
  }
  const kinds = new Set<string>()
  for (const [index, { kind }] of routers.entries()) {
    if (kinds.has(kind))
      problems.push({ path: ['routers', index, 'kind'], message: `${kind} already has a router` })
    kinds.add(kind)
  }
  return problems
}

import { type Codec, nonEmptyText, satisfying } from '../objects/codecs.js'

type Clusters = 'hub' | 'members' | 'all' | readonly string[]

export interface NodeControllerOptions {
  /** Whose nodes to look after; `all` by default. */
  readonly clusters?: Clusters
  /** Tells two of these controllers apart, as when clusters need different settings. */
  readonly name?: string
}

export const nodeControllerFields: { readonly clusters: Codec<Clusters>; readonly name: Codec<string> } = {
  clusters: satisfying('hub, members, all or a list of names', {}, (value) =>
    Array.isArray(value) ? value.every(nonEmptyText.is) : ['hub', 'members', 'all'].includes(value as string),
  ),
  name: nonEmptyText,
}

import { type Decoded, described, nonEmptyText, refined, satisfying, struct } from '../objects/codecs.js'
import { LabelSelector } from '../objects/selectors.js'
import { isDnsLabel } from '../objects/text/names.js'

const textLike = (name: string, pattern: Pick<RegExp, 'test'>): typeof nonEmptyText =>
  satisfying(name, nonEmptyText.jsonSchema, (x) => typeof x === 'string' && pattern.test(x))

const ApiVersion = textLike('a version such as v1 or apps/v1', /^([a-z0-9][a-z0-9.-]*\/)?[a-z][a-z0-9-]*$/)
const KindName = textLike('a kind such as Deployment', /^[a-z][a-z0-9-]*$/i)
const ObjectName = textLike('the name of an object', /^(?!\.\.?$)[^/%]+$/)
const NamespaceName = textLike('the name of a namespace', { test: isDnsLabel })

type Name = typeof nonEmptyText

export const selectedKind: { readonly apiVersion: Name; readonly kind: Name } = {
  apiVersion: described('The group and version of the kind, such as apps/v1.', ApiVersion),
  kind: described('The kind to select, such as Deployment.', KindName),
}

export const selectedObjects: {
  readonly name: Name
  readonly namespace: Name
  readonly labelSelector: typeof LabelSelector
} = {
  name: described('Selects the object of this name. It excludes labelSelector.', ObjectName),
  namespace: described('Keeps a cluster-wide selection to one namespace.', NamespaceName),
  labelSelector: described('Selects the objects whose labels match.', LabelSelector),
}

export const objectionToSelector = (selector: {
  readonly name?: string
  readonly labelSelector?: unknown
}): string | undefined =>
  selector.name && selector.labelSelector ? 'give name or labelSelector, not both' : undefined

/** Objects of one kind on the hub: one by name, some by label, or all. */
export const ResourceSelector = refined(struct(selectedKind, selectedObjects), (selector) =>
  objectionToSelector(selector),
)
export type ResourceSelector = Decoded<typeof ResourceSelector>

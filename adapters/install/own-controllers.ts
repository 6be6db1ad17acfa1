import { valueAt } from '../../core/objects/json/fields.js'
import { groupOf, type Kind, type KubeObject } from '../../core/objects/object.js'
import { definitionIn } from '../../core/objects/typed/typed-kind.js'
import type { Controller } from '../../core/programs/controller.js'
import { definitionsAmong, kindsNeededBy } from '../../core/programs/needed-kinds.js'
import { pluralOf } from '../../core/resources/define.js'
import { accountNamed, namespaceNamed } from './manifests.js'
import { controllerGrants, electionGrants, type Placeable } from './rbac.js'
import { workloadOf } from './workload.js'

interface OwnInstallation {
  readonly namespace: string
  readonly controllers: readonly Controller[]
  /** Granted beside what the controllers name. */
  readonly others: readonly Placeable[]
}

/** The first controller's name, as far as Kubernetes' names can hold it. */
export const stemOf = ([first]: readonly Controller[]): string =>
  (first?.name ?? '')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, 40)
    .replace(/^-|-$/g, '') || 'own'

function resourceOf(of: Kind): Placeable {
  const singular = of.kind.toLowerCase()
  const defined = valueAt(definitionIn(of)?.crd, 'spec', 'names', 'plural') as string | undefined
  return {
    group: groupOf(of.apiVersion),
    plural: defined ?? (singular === 'endpoints' ? singular : pluralOf(singular)),
  }
}

const resourcesOf = ({ controllers, others }: OwnInstallation): Placeable[] => [
  ...kindsNeededBy(controllers).map(resourceOf),
  ...others,
]

/** A member gets only those that are watched or used beyond the hub. */
export const ownCrds = (controllers: readonly Controller[], forMember = false): KubeObject[] =>
  definitionsAmong(
    kindsNeededBy(controllers).filter(({ clusters = 'hub' }) => !forMember || clusters !== 'hub'),
  ).map(({ crd }) => crd)

/** Everything for the hub, in the order in which to apply it. `modules` are paths in the image. */
export function ownHubManifests(
  installation: OwnInstallation,
  image: string,
  modules: readonly string[],
): KubeObject[] {
  const { namespace, controllers } = installation
  // With a suffix, a controller named `admin` or `view` takes over no role of Kubernetes' own.
  const name = `${stemOf(controllers)}-controller`
  const account = accountNamed(name, namespace, name)
  return [
    ...ownCrds(controllers),
    namespaceNamed(namespace),
    account,
    ...controllerGrants(account, resourcesOf(installation)),
    ...electionGrants(account),
    ...workloadOf({ name, namespace, image, modules, controllers: controllers.map((each) => each.name) }),
  ]
}

/** What a member needs, with the account as which the controllers act on it. */
export function ownMemberManifests(installation: OwnInstallation): KubeObject[] {
  const { namespace, controllers } = installation
  const name = `${stemOf(controllers)}-controller`
  const account = accountNamed(`${name}-member`, namespace, name)
  const grants = controllerGrants(account, resourcesOf(installation))
  return [...ownCrds(controllers, true), namespaceNamed(namespace), account, ...grants]
}

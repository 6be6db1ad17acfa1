import { itemsAt, valueAt } from '../../core/objects/json/fields.js'
import { type KubeObject, groupOf } from '../../core/objects/object.js'
import { RBAC_GROUP } from '../apiserver/access/policy-rules.js'
import { accountOf } from '../world/accounts.js'
import { asList } from './format/values.js'
import type { Scenario } from './scenario.js'
import type { Step } from './verbs/table.js'

export const HAS_PERMISSIONS = 'has-permissions'

type Limited = Pick<Scenario, 'serviceAccount'>

/** `listed` is a scenario's `invariants`. */
export const judgesRights = (listed: readonly unknown[] | undefined): boolean =>
  listed?.includes(HAS_PERMISSIONS) ?? true

/** Whether the controllers start as a ServiceAccount in some cluster. */
export const isLimited = (scenario: Scenario): boolean =>
  [scenario, ...scenario.clusters].some(({ serviceAccount }) => serviceAccount)

const appliedBy = (step: Step): readonly KubeObject[] =>
  'apply' in step ? (asList(step.apply) as readonly KubeObject[]) : []

const isAboutAccess = ({ apiVersion, kind }: KubeObject): boolean =>
  groupOf(apiVersion) === RBAC_GROUP ||
  (apiVersion === 'v1' && (kind === 'Namespace' || kind === 'ServiceAccount'))

/** Whether a step applies nothing but roles, bindings, accounts and namespaces. */
export const onlyGrants = (step: Step): boolean =>
  'apply' in step && !step.afterRequests && appliedBy(step).every(isAboutAccess)

/** Whether a step applies a binding that names one of these accounts. */
export function bindsAccount(step: Step, limited: readonly Limited[]): boolean {
  const names: unknown[] = limited.flatMap(({ serviceAccount }) =>
    serviceAccount ? accountOf(serviceAccount).name : [],
  )
  return appliedBy(step)
    .filter(isAboutAccess)
    .flatMap((object) => itemsAt(object, 'subjects'))
    .some(
      (subject) => valueAt(subject, 'kind') === 'ServiceAccount' && names.includes(valueAt(subject, 'name')),
    )
}

/** How many of a loaded scenario's first steps are played before the controllers send anything. */
export function openingLength(scenario: Scenario): number {
  if (!isLimited(scenario)) return 0
  const limited = [scenario, ...scenario.clusters]
  const end = scenario.steps.findIndex((step) => !onlyGrants(step) && !bindsAccount(step, limited))
  return end < 0 ? scenario.steps.length : end
}

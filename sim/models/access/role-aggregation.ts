import { ClusterRole } from '../../../core/kinds/index.js'
import { jsonEqual } from '../../../core/objects/json/fields.js'
import { canonicalJson } from '../../../core/objects/json/canonical-json.js'
import type { LabelSelector } from '../../../core/objects/selectors.js'
import { apply, list } from '../../../core/programs/client.js'
import type { Controller } from '../../../core/programs/controller.js'
import type { Program } from '../../../core/programs/program.js'
import { selects } from '../../apiserver/kinds/generic/label-selector.js'
import { retryingRaces } from '../pods/writes.js'

type Rules = NonNullable<ClusterRole['rules']>

/** Any role may bear on any other, so there is one target for all. */
const EVERY_ROLE = { apiVersion: ClusterRole.apiVersion, kind: ClusterRole.kind, name: 'all' }

/** The rules of the selected roles, each once: by selector, and then by name. */
function gathered(role: ClusterRole, roles: readonly ClusterRole[]): Rules {
  const rules = (role.aggregationRule?.clusterRoleSelectors ?? []).flatMap((selector) =>
    roles
      .filter((other) => other !== role && selects(selector as LabelSelector, other.metadata.labels))
      .flatMap((other) => other.rules ?? []),
  )
  return [...new Map(rules.map((rule) => [canonicalJson(rule), rule])).values()]
}

/** Roles that gather each other settle in as many rounds as their chain is long. A circle may never. */
const MAX_ROUNDS = 10

/** What the roles come to once all that gather have done so. */
function aggregate(stored: readonly ClusterRole[]): readonly ClusterRole[] {
  const roles = [...stored]
  for (let round = 0, isSettled = false; !isSettled && round < MAX_ROUNDS; round++) {
    isSettled = true
    for (const [index, role] of roles.entries()) {
      const rules = role.aggregationRule && gathered(role, roles)
      if (!rules || jsonEqual(rules, role.rules ?? [])) continue
      roles[index] = { ...role, rules }
      isSettled = false
    }
  }
  return roles
}

/** Gives each ClusterRole with an `aggregationRule` the rules of those that it selects. */
export const roleAggregator: Controller = {
  name: 'clusterrole-aggregation-controller',
  watches: [{ ...ClusterRole, targets: () => [EVERY_ROLE] }],
  *reconcile() {
    const stored = yield* list(ClusterRole)
    for (const [index, { metadata, rules }] of aggregate(stored).entries()) {
      if (jsonEqual(rules ?? [], stored[index]?.rules ?? [])) continue
      // With the uid, a role that has just been deleted is not made again.
      yield* retryingRaces(applyRules({ name: metadata.name, uid: metadata.uid }, rules ?? []))
    }
  },
}

function* applyRules(metadata: ClusterRole['metadata'], rules: Rules): Program<void> {
  yield* apply({ ...ClusterRole, metadata, ...(rules.length > 0 && { rules }) })
}

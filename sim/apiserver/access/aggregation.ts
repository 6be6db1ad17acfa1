import * as E from 'fp-ts/lib/Either.js'
import { itemsAt, jsonEqual } from '../../../core/objects/json/fields.js'
import { stringifyJson } from '../../../core/objects/json/json-text.js'
import type { KubeObject } from '../../../core/objects/object.js'
import {
  type LabelSelector,
  compileLabelSelector,
  meetsRequirements,
} from '../../../core/objects/selectors.js'

/** The field manager of aggregated rules. */
export const AGGREGATOR = 'clusterrole-aggregation-controller'

/** Roles that gather each other settle in as many rounds as their chain is long. A circle may never. */
const MAX_ROUNDS = 10

/** The rules of the selected roles, each once: by selector, and then by name. */
function gathered(role: KubeObject, roles: readonly KubeObject[]): readonly unknown[] {
  const rules = itemsAt(role.aggregationRule, 'clusterRoleSelectors').flatMap((written) => {
    const selector = compileLabelSelector(written as LabelSelector)
    if (E.isLeft(selector)) return []
    return roles
      .filter((other) => other !== role && meetsRequirements(selector.right, other.metadata.labels))
      .flatMap((other) => itemsAt(other, 'rules'))
  })
  // Stored rules have their fields in one order.
  return [...new Map(rules.map((rule) => [stringifyJson(rule), rule])).values()]
}

/** What roles, ordered by name, come to once all that gather have done so. One that stays as it is, is not copied. */
export function aggregate(stored: readonly KubeObject[]): readonly KubeObject[] {
  const roles = [...stored]
  for (let round = 0, isSettled = false; !isSettled && round < MAX_ROUNDS; round++) {
    isSettled = true
    for (const [index, role] of roles.entries()) {
      const rules = role.aggregationRule ? gathered(role, roles) : undefined
      if (!rules || jsonEqual(rules, itemsAt(role, 'rules'))) continue
      roles[index] = { ...role, rules }
      isSettled = false
    }
  }
  return roles
}

import { ClusterRole } from '../../../core/kinds/index.js'
import { itemsAt, jsonEqual } from '../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { apply, list } from '../../../core/programs/client.js'
import type { Controller } from '../../../core/programs/controller.js'
import type { Program } from '../../../core/programs/program.js'
import { AGGREGATOR, aggregate } from '../../apiserver/access/aggregation.js'
import { retryingRaces } from '../pods/writes.js'

const { apiVersion, kind } = ClusterRole

/** With the uid, a role that has just been deleted is not made again. */
function* applyRules({ metadata: { name, uid } }: KubeObject, rules: readonly unknown[]): Program<void> {
  yield* apply({ apiVersion, kind, metadata: { name, uid }, rules })
}

/** Gives each ClusterRole with an `aggregationRule` the rules of those that it selects. */
export const roleAggregator: Controller = {
  name: AGGREGATOR,
  // Any role may bear on any other, so there is one target for all.
  watches: [{ ...ClusterRole, targets: () => [{ apiVersion, kind, name: 'all' }] }],
  *reconcile() {
    const stored = yield* list(ClusterRole)
    for (const [index, role] of aggregate(stored).entries()) {
      const rules = itemsAt(role, 'rules')
      if (!jsonEqual(rules, itemsAt(stored[index], 'rules'))) yield* retryingRaces(applyRules(role, rules))
    }
  },
}

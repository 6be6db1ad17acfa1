import type { KubeObject } from '../../../../core/objects/object.js'
import type { Scenario } from '../../../../sim/scenario/scenario.js'

interface Grant {
  readonly account: string
  readonly objects: readonly KubeObject[]
}

/** The scenario with its controllers limited to accounts, and each cluster given its objects as it appears. */
export function granted(scenario: Scenario, hub: Grant, member: Grant = hub): Scenario {
  const asMember = <A>(cluster: A) => ({ ...cluster, serviceAccount: member.account })
  const install = (cluster: string, { objects }: Grant) => ({ apply: objects, cluster })
  return {
    ...scenario,
    serviceAccount: hub.account,
    clusters: scenario.clusters.map((cluster, index) => (index === 0 ? cluster : asMember(cluster))),
    steps: [
      ...scenario.clusters.map(({ name }, index) => install(name, index === 0 ? hub : member)),
      ...scenario.steps.flatMap((step) =>
        'join' in step ? [{ ...step, join: asMember(step.join) }, install(step.join.name, member)] : [step],
      ),
    ],
  } as Scenario
}

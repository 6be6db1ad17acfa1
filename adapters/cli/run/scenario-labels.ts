import type { Problem } from '../../../core/objects/codecs.js'
import { illegalLabels } from '../../../core/objects/illegal-labels.js'
import { illegalRoutingLabels } from '../../../core/routing/written-routing.js'
import type { LoadedScenario } from '../../../sim/scenario/load.js'

/** The illegal labels that a scenario gives to clusters, with their places if it came from text. */
export function illegalLabelsIn({ scenario, locate }: LoadedScenario): readonly Problem[] {
  const { clusters, routing, steps } = scenario
  return [
    ...clusters.flatMap(({ labels }, index) => illegalLabels(labels, ['clusters', index, 'labels'])),
    ...illegalRoutingLabels(routing),
    ...steps.flatMap((step, index) => {
      if ('join' in step) return illegalLabels(step.join.labels, ['steps', index, 'join', 'labels'])
      return 'relabel' in step ? illegalLabels(step.relabel, ['steps', index, 'relabel']) : []
    }),
  ].map((problem) => ({ ...problem, position: locate?.(problem.path) }))
}

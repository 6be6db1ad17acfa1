import type { HistoryGenerator } from '../../generator.js'
import { rolloutGenerators } from './rollout-generators.js'
import { mixedWithRollouts } from '../rollouts/mixed.js'
import { selectionGenerators } from '../selection/generators.js'
import { placementGenerators } from '../stories/generators.js'
import { tourGenerators } from '../tours/generators.js'

const mixedGenerators = [
  ...new Map([...placementGenerators, ...selectionGenerators].map((each) => [each.name, each])).values(),
].map(mixedWithRollouts)

/** What `fuzz` plays for the placement controller. */
export const builtInGenerators: readonly HistoryGenerator[] = [
  ...placementGenerators,
  ...rolloutGenerators,
  ...selectionGenerators,
  ...tourGenerators,
  ...mixedGenerators,
]

import type { HistoryGenerator } from '../../generator.js'
import { clusterWide } from './cluster-wide.js'
import { rolloutGenerators } from './rollout-generators.js'
import { mixedWithRollouts } from '../rollouts/mixed.js'
import { selectionGenerators } from '../selection/generators.js'
import { shares } from '../rollouts/workloads.js'
import { racing, revisions } from '../stories/data.js'
import { replicas } from '../stories/replicas.js'
import { hindrances } from '../tours/hindrances.js'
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
  ...[revisions, racing, replicas, shares, hindrances].map(clusterWide),
]

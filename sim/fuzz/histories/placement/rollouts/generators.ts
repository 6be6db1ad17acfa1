import type { HistoryGenerator } from '../../generator.js'
import { selectionGenerators } from '../selection/generators.js'
import { placementGenerators } from '../stories/generators.js'
import { rolloutFeatures } from './features.js'
import { health, picks, stagedRivals, stages } from './stages.js'
import { pods, shares, stagedShares } from './workloads.js'
import { mixedWithRollouts } from './mixed.js'

/** Histories of stages, pauses, picks and drains. One that is listed twice has twice the share. */
export const rolloutGenerators: readonly HistoryGenerator[] = [
  stages,
  shares,
  picks,
  ...health,
  stagedRivals,
  stages,
  stagedShares,
  pods,
].map((generator) => ({ ...generator, features: rolloutFeatures }))

const mixedGenerators = [
  ...new Map([...placementGenerators, ...selectionGenerators].map((each) => [each.name, each])).values(),
].map(mixedWithRollouts)

/** What `fuzz` plays for the placement controller. */
export const builtInGenerators: readonly HistoryGenerator[] = [
  ...placementGenerators,
  ...rolloutGenerators,
  ...selectionGenerators,
  ...mixedGenerators,
]

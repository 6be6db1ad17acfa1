import type { HistoryGenerator } from '../../generator.js'
import { rolloutFeatures } from './features.js'
import { health } from './health.js'
import { picks, stagedRivals, stages } from './stages.js'
import { pods, shares, stagedShares } from './workloads.js'

/**
 * Histories of stages, pauses, picks and drains. One that is listed twice has twice the share.
 * @internal Exported so that their planted bugs can be looked for among them alone.
 */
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

import type { HistoryGenerator } from '../../generator.js'
import { rolloutFeatures } from '../rollouts/features.js'
import { health } from '../rollouts/health.js'
import { picks, stagedRivals, stages } from '../rollouts/stages.js'
import { pods, shares, stagedShares } from '../rollouts/workloads.js'
import { gates } from '../rollouts/plots/gates.js'
import { drains } from '../rollouts/plots/drains.js'
import { heldCounts } from '../rollouts/plots/held-counts.js'
import { replacements } from '../rollouts/plots/replacements.js'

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
  stagedShares,
  pods,
  ...[gates, replacements, drains, heldCounts].flatMap((each) => [each, each]),
  gates,
  heldCounts,
].map((generator) => ({ ...generator, features: rolloutFeatures }))

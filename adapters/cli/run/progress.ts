import { escapeLine, formatDuration } from '../../../core/objects/text/terminal.js'
import type { LoadedScenario } from '../../../sim/scenario/load.js'
import type { PlayOptions } from '../../../sim/scenario/player.js'
import type { ScenarioResult } from '../../../sim/scenario/results/result.js'
import { type RunOptions, simulateScenario } from '../../../sim/scenario/run.js'
import type { Io } from '../terminal/io.js'

const QUIET_MS = 5000

/** Plays on the simulator, and says every few seconds of real time how far it has come. */
export function simulateWithProgress(
  loaded: LoadedScenario,
  options: RunOptions,
  observe: PlayOptions['observe'],
  io: Io,
  simulate: typeof simulateScenario = simulateScenario,
): ScenarioResult {
  let [place, requests, dueMs] = ['setting up', 0, performance.now() + QUIET_MS]
  const follow: PlayOptions['observe'] = (moment) => {
    if (moment.type === 'step') place = `step ${moment.number} (${moment.summary})`
    if (moment.type === 'request') requests++
    observe?.(moment)
  }
  const pulse = (elapsedMs: number): void => {
    if (performance.now() < dueMs) return
    dueMs = performance.now() + QUIET_MS
    const name = loaded.file ?? loaded.scenario.name
    io.err(
      `${escapeLine(`${name}: ${place}`)}: ${formatDuration(elapsedMs)} of virtual time, ${requests} requests so far\n`,
    )
  }
  return simulate(loaded, options, follow, { pulse })
}

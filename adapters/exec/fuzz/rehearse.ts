import { mustPass, type Survey } from '../../../sim/fuzz/rehearsal.js'
import type { Timing } from '../../../sim/outside/program.js'
import { tailOf } from '../../../sim/outside/real-time-steps.js'
import { type Tempo, tempoOf, withoutRoutine } from '../../../sim/outside/survey.js'
import { CONVERGES } from '../../../sim/invariants/general.js'
import { isDisturbance, withoutFaults } from '../../../sim/scenario/end-state/twins.js'
import type { LoadedScenario } from '../../../sim/scenario/load.js'
import type { Moment } from '../../../sim/scenario/player.js'
import type { Simulation } from '../../../sim/world/simulation.js'
import type { Runner } from '../runner.js'

/** How many runs without faults show what differs anyway. */
const PLAIN_RUNS = 3

export interface Rehearsed extends Survey, Tempo {
  /** False if a second copy of the operator failed beside the first. */
  readonly mayOverlap: boolean
}

/**
 * Plays the scenario as it is, and waits in full for what the operator does late. While it waits, copies play
 * beside it, which shows whether they can. Throws if the scenario does not pass.
 */
export async function rehearseWith(
  runner: Runner,
  loaded: LoadedScenario,
  { timing, signal, jobs }: { readonly timing: Timing; readonly signal: AbortSignal; readonly jobs: number },
): Promise<Rehearsed> {
  const { steps, invariants } = loaded.scenario
  const plain = { ...loaded.scenario, steps: [...withoutFaults(steps), tailOf(0)] }
  const playPlain = (restMs?: number): Promise<Simulation | undefined> =>
    runner.playTwin(plain, plain.steps, timing, restMs)
  const moments: Moment[] = []
  const isWorthKeeping = withoutRoutine()
  const runs: Simulation[] = []
  let copies: Promise<PromiseSettledResult<Simulation | undefined>[]> | undefined
  const scenario = {
    ...loaded.scenario,
    invariants: invariants && [...new Set([...invariants, CONVERGES])],
    steps: [...steps, tailOf(0)],
  }
  const hasFaults = steps.some(isDisturbance)
  const result = await runner.play(
    { ...loaded, scenario },
    {
      timing: { ...timing, quietMs: timing.patienceMs },
      signal,
      keep: (run) => hasFaults || runs.push(run),
      observe(moment) {
        if (isWorthKeeping(moment)) moments.push(moment)
        if (moment.type === 'step' && moment.number > steps.length && jobs > 1)
          copies = Promise.resolve().then(() => Promise.allSettled([playPlain(), playPlain()]))
      },
    },
  )
  const endMs = mustPass(loaded, result)
  const tempo = tempoOf(moments, endMs, timing.idleMs)
  const beside = (await copies)?.map((copy) => (copy.status === 'fulfilled' ? copy.value : undefined)) ?? []
  const mayOverlap = beside.length > 0 && beside.every(Boolean)
  if (mayOverlap && tempo.lateMs === 0) runs.push(...(beside as Simulation[]))
  for (let left = PLAIN_RUNS - runs.length; left > 0; left--) {
    const run = await playPlain(tempo.lateMs + timing.quietMs)
    if (run) runs.push(run)
  }
  runner.baselines.learn({ ...plain, steps: [...plain.steps, tailOf(tempo.lateMs)] }, runs, !hasFaults)
  return { moments, endMs, ...tempo, mayOverlap }
}

import * as E from 'fp-ts/lib/Either.js'
import { renderProblem } from '../../../core/objects/errors/render.js'
import type { Problem } from '../../../core/objects/codecs.js'
import { DEFAULT_CONTROLLERS } from '../../../core/controllers/registry.js'
import { noPaint } from '../../../sim/scenario/results/explain.js'
import { type LoadedScenario, loadScenario } from '../../../sim/scenario/load.js'
import { DEFAULT_ACCOUNT, NeededRights } from '../../../sim/scenario/needed-rights.js'
import type { PlayOptions } from '../../../sim/scenario/player.js'
import type { ScenarioResult } from '../../../sim/scenario/results/result.js'
import { loadOptionsOf, type RunOptions } from '../../../sim/scenario/run.js'
import { escapeLine } from '../../../core/objects/text/terminal.js'
import { Sources } from '../../scenarios/sources.js'
import { ansiPaint, renderRun } from '../../report/terminal.js'
import { demo } from './demo.js'
import { EXIT, type Io, wantsColour, jsonText } from '../terminal/io.js'
import type { ExecFlags } from '../terminal/exec-flags.js'
import type { Player } from './real-time-player.js'
import { type OutputFlags, RunOutputs } from './run-outputs.js'
import { runCommand } from '../terminal/shell.js'
import { printProblems, printWarnings } from '../terminal/problems.js'
import { illegalLabelsIn } from './scenario-labels.js'
import { type SimulationFlags, runOptionsOf } from './run-options.js'
import { simulateWithProgress } from './progress.js'

export interface RunFlags extends SimulationFlags, OutputFlags, ExecFlags {
  readonly kubeconfig?: string
  readonly json?: boolean
  readonly rbac?: boolean
}

function refuse(
  problems: readonly Problem[],
  flags: RunFlags,
  io: Io,
  played: readonly ScenarioResult[] = [],
): number {
  // A manifest that several steps apply is reported once.
  const distinct = new Map(problems.map((problem) => [escapeLine(renderProblem(problem)), problem]))
  printProblems([...distinct.values()], io)
  if (flags.json) io.out(jsonText({ passed: false, scenarios: played, problems: [...distinct.values()] }))
  return EXIT.badInput
}

const reproduceCommand = ({ file, seed }: ScenarioResult, flags: RunFlags): string =>
  runCommand(file, { ...flags, seed })

export function noteUnused(
  { controllers = [] }: RunOptions,
  scenarios: readonly LoadedScenario[],
  io: Io,
): void {
  const listed = new Set(scenarios.flatMap(({ scenario }) => scenario.controllers ?? DEFAULT_CONTROLLERS))
  for (const { name } of controllers.filter((controller) => !listed.has(controller.name))) {
    io.err(`note: ${escapeLine(name)} is loaded but does not run; list it in a scenario's controllers\n`)
  }
}

function conclude(results: readonly ScenarioResult[], flags: RunFlags, io: Io): number {
  const failed = results.filter(({ passed }) => !passed)
  if (flags.json) {
    const scenarios = results.map((result) => ({ ...result, reproduce: reproduceCommand(result, flags) }))
    io.out(jsonText({ passed: failed.length === 0, scenarios }))
  } else if (results.length > 1) {
    const names = failed.map(({ file, name }) => `  failed: ${escapeLine(file ?? name)}\n`).join('')
    io.out(`\n${results.length - failed.length} of ${results.length} scenarios passed.\n${names}`)
  }
  return failed.length === 0 ? EXIT.passed : EXIT.failed
}

/** `fleetwright run`. Every file is checked before the first is played. */
export async function run(files: readonly string[], flags: RunFlags, io: Io): Promise<number> {
  if (flags.exec !== undefined && files.length === 0)
    return refuse([{ path: [], message: '--exec needs a scenario FILE' }], flags, io)
  const asked = await runOptionsOf(flags, io)
  if (E.isLeft(asked)) return refuse(asked.left.problems, flags, io)
  const options = asked.right
  const { controllerNames, invariantNames } = loadOptionsOf(options)
  const sources = new Sources(io.workingFolder)
  const loaded =
    files.length > 0
      ? files.flatMap((file) => sources.scenarios(file, controllerNames, invariantNames))
      : [loadScenario(demo, { controllerNames })]
  const problems = loaded.flatMap((result) => (E.isLeft(result) ? result.left.problems : []))
  if (problems.length > 0) return refuse(problems, flags, io)
  const scenarios = loaded.flatMap((result) => (E.isRight(result) ? [result.right] : []))
  noteUnused(options, scenarios, io)
  printWarnings(scenarios.flatMap(illegalLabelsIn), io)
  const live =
    flags.kubeconfig === undefined ? undefined : (await import('./run-live.js')).liveRun(flags.kubeconfig, io)
  const obstacles = (await live?.check(scenarios, options)) ?? []
  if (obstacles.length > 0) return refuse(obstacles, flags, io)
  const exec = flags.exec && (await import('./run-exec.js')).playerWith(flags.exec, flags, io)
  const play: Player =
    (exec || live?.play) ?? ((...given) => Promise.resolve(E.right(simulateWithProgress(...given, io))))
  const inputs = [...sources.paths, ...(flags.controller ?? []), ...(live?.files ?? [])]
  if (flags.rbac) return printRights(scenarios, options, inputs, flags, io)
  return playAll(scenarios, (scenario, observe) => play(scenario, options, observe), inputs, flags, io)
}

/** Only the YAML goes to standard output, and only if it is whole. */
async function printRights(
  scenarios: readonly LoadedScenario[],
  options: RunOptions,
  inputs: readonly string[],
  flags: RunFlags,
  io: Io,
): Promise<number> {
  if (scenarios.some(({ scenario }) => !scenario.serviceAccount))
    io.err(`note: a scenario names no serviceAccount, so its roles are bound to ${DEFAULT_ACCOUNT}\n`)
  const rights = new NeededRights()
  const status = await playAll(
    scenarios,
    (scenario, observe) =>
      Promise.resolve(
        E.right(simulateWithProgress(scenario, options, observe, io, rights.play.bind(rights))),
      ),
    inputs,
    flags,
    { ...io, out: io.err },
  )
  if (status === EXIT.passed) io.out((await import('../../install/manifests.js')).toYaml(rights.manifests()))
  else io.err('No roles are printed: a scenario that fails does not show all that it needs.\n')
  return status
}

async function playAll(
  scenarios: readonly LoadedScenario[],
  play: (scenario: LoadedScenario, observe: PlayOptions['observe']) => ReturnType<Player>,
  inputs: readonly string[],
  flags: RunFlags,
  io: Io,
): Promise<number> {
  const outputs = new RunOutputs(flags, io.workingFolder, inputs)
  const paint = wantsColour(io) ? ansiPaint : noPaint
  const results: ScenarioResult[] = []
  try {
    for (const scenario of scenarios) {
      const recording = outputs.record(scenario)
      const outcome = await play(scenario, recording.observe)
      if (typeof outcome === 'number') return outcome
      if (E.isLeft(outcome)) return refuse(outcome.left.problems, flags, io, results)
      const result = outcome.right
      const gap = results.push(result) > 1 ? '\n' : ''
      const reproduce = reproduceCommand(result, flags)
      recording.finish(result, reproduce)
      if (!flags.json) io.out(gap + renderRun(result, reproduce, paint))
    }
  } finally {
    outputs.close()
  }
  return conclude(results, flags, io)
}

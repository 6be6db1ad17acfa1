import { availableParallelism } from 'node:os'
import * as E from 'fp-ts/lib/Either.js'
import type { DecodeError, Problem } from '../../../core/objects/codecs.js'
import { noPaint } from '../../../sim/scenario/results/explain.js'
import { escapeLine } from '../../../core/objects/text/terminal.js'
import { duration, durationMs as millisecondsIn } from '../../../core/objects/duration.js'
import { prepareFolder, saveFinding } from '../../fuzz/finding-file.js'
import { type CampaignResult, Pool } from '../../fuzz/pool.js'
import {
  boundLine,
  findingLines,
  progressLine,
  ratesOf,
  summaryLines,
  unreachedIn,
  verdictOf,
} from '../../fuzz/report.js'
import { type Shard, WHOLE } from '../../fuzz/shard.js'
import { ansiPaint } from '../../report/terminal.js'
import { writeCampaignJunit } from './fuzz-outputs.js'
import { EXIT, type Io, wantsColour, jsonText } from '../terminal/io.js'
import { runCommand } from '../terminal/shell.js'
import { printProblems } from '../terminal/problems.js'
import { interruptibly } from '../terminal/signals.js'
import { timingOf } from '../../../sim/outside/program.js'
import type { CommandPlayers } from '../../exec/fuzz/command-players.js'
import type { Recipe } from '../../fuzz/messages.js'
import { Thread } from '../../fuzz/thread.js'
import type { ExecFlags } from '../terminal/exec-flags.js'

const DEFAULT_SHRINK = '20s'
const DEFAULT_FOLDER = 'findings'
/** A container sees all of its node's cores, whatever its limits. */
const MAX_DEFAULT_JOBS = 8
const REDRAW_MS = 200
const LOG_LINE_MS = 30_000
const CLEAR_LINE = '\r\u001b[K'

export interface FuzzFlags extends ExecFlags {
  readonly shrink?: string
  readonly runs?: number
  readonly exhaustive?: number
  readonly vary?: readonly string[]
  readonly duration?: string
  readonly seed: number
  readonly jobs?: number
  readonly shard?: Shard
  readonly out?: string
  readonly json?: boolean
  readonly report?: string
  readonly junit?: string
  readonly controller?: readonly string[]
}

function refuse(problems: readonly Problem[], flags: FuzzFlags, io: Io): number {
  printProblems(problems, io)
  if (flags.json) io.out(jsonText({ passed: false, findings: [], problems }))
  return EXIT.badInput
}

/** A terminal gets one line that is redrawn; a log gets a line now and then. */
async function withProgress(
  pool: Pool,
  flags: FuzzFlags,
  io: Io,
): Promise<E.Either<DecodeError, CampaignResult>> {
  const redraws = io.isTerminal && !flags.json && io.env.TERM !== 'dumb'
  const line = (): string => progressLine(pool.outcome(), pool.total)
  const timer = redraws
    ? setInterval(() => io.out(CLEAR_LINE + line()), REDRAW_MS)
    : setInterval(() => io.err(`${line()}\n`), LOG_LINE_MS)
  try {
    return await pool.run()
  } finally {
    clearInterval(timer)
    if (redraws) io.out(CLEAR_LINE)
  }
}

async function conclude(
  outcome: CampaignResult,
  interrupted: boolean,
  flags: FuzzFlags,
  io: Io,
): Promise<void> {
  const { found, ...counts } = outcome
  const saved = found && saveFinding(found, outcome.seed, flags.out ?? DEFAULT_FOLDER, io.workingFolder)
  if (saved && E.isLeft(saved)) io.err(`${escapeLine(saved.left)}\n`)
  const file = saved && E.isRight(saved) ? saved.right : undefined
  const { controller, exec, idle, patience } = flags
  const replay = { controller, exec, idle, patience }
  const reproduce = file && runCommand(file, replay)
  if (file && flags.report !== undefined) {
    // The saved finding is replayed for its page.
    const { run } = await import('../run/run.js')
    await run([file], { ...replay, report: flags.report }, { ...io, out: () => undefined })
  }
  if (flags.json) {
    const findings = found ? [{ ...found, file, reproduce }] : []
    const verdict = { passed: !found && !interrupted, interrupted }
    const unreached = unreachedIn(outcome)
    return io.out(jsonText({ ...verdict, ...counts, ...ratesOf(outcome), unreached, findings }))
  }
  const paint = wantsColour(io) ? ansiPaint : noPaint
  const ending = found
    ? [...findingLines(found, paint), ...(reproduce ? [`Reproduce with: ${reproduce}`] : [])]
    : [`${interrupted ? 'Interrupted' : paint('green', 'Passed')}: ${verdictOf(outcome)}`]
  io.out([...summaryLines(outcome), '', ...ending, ''].join('\n'))
}

async function commandPlayersFor(
  recipe: Recipe,
  jobs: number,
  flags: FuzzFlags,
  io: Io,
): Promise<CommandPlayers | undefined> {
  if (flags.exec === undefined) return undefined
  const { CommandPlayers } = await import('../../exec/fuzz/command-players.js')
  const command = { line: flags.exec, workingFolder: io.workingFolder, env: io.env }
  return new CommandPlayers(recipe, command, {
    timing: timingOf(flags),
    jobs,
    shrinkMs: millisecondsIn(flags.shrink ?? DEFAULT_SHRINK),
    note: (text) => io.err(`note: ${escapeLine(text)}\n`),
  })
}

/** `fleetwright fuzz`. Users' controllers run on threads or in processes, so a signal is heard even if a controller hangs. */
export async function fuzzCommand(file: string | undefined, flags: FuzzFlags, io: Io): Promise<number> {
  const durationMs = flags.duration === undefined ? undefined : millisecondsIn(flags.duration)
  if (flags.duration !== undefined && !(duration.is(flags.duration) && durationMs))
    return refuse([{ path: [], message: `--duration must be ${duration.name}, and above 0` }], flags, io)
  if (flags.exhaustive !== undefined && (file === undefined || flags.runs !== undefined))
    return refuse(
      [{ path: [], message: '--exhaustive needs a scenario FILE, and takes no --runs' }],
      flags,
      io,
    )
  if (flags.vary && (file === undefined || flags.exhaustive !== undefined))
    return refuse(
      [{ path: [], message: '--vary needs a scenario FILE, and does not go with --exhaustive' }],
      flags,
      io,
    )
  const obstacle = flags.out === undefined ? undefined : prepareFolder(flags.out, io.workingFolder)
  if (obstacle) return refuse([{ path: [], message: obstacle }], flags, io)
  // npx passes a terminal's signal on, so it may arrive twice.
  return interruptibly('on', async (signal) => {
    const recipe = {
      workingFolder: io.workingFolder,
      modules: flags.controller ?? [],
      file,
      findingsFolder: flags.out ?? DEFAULT_FOLDER,
      seed: flags.seed,
      exhaustive: flags.exhaustive,
      vary: flags.vary,
    }
    // An operator in real time mostly waits.
    const jobs = flags.jobs ?? Math.min(availableParallelism() * (flags.exec ? 2 : 1), MAX_DEFAULT_JOBS)
    const commands = await commandPlayersFor(recipe, jobs, flags, io)
    const pool = new Pool(flags.seed, {
      open: () => commands?.open() ?? new Thread(recipe, (text) => io.err(text)),
      isRealTime: commands !== undefined,
      runs: flags.runs,
      durationMs,
      jobs,
      shard: flags.shard ?? WHOLE,
      signal,
      announce: (bound) => (flags.json ? io.err : io.out)(`${boundLine(bound)}\n`),
    })
    const outcome = await withProgress(pool, flags, io).finally(() => commands?.close())
    if (E.isLeft(outcome)) return refuse(outcome.left.problems, flags, io)
    await conclude(
      outcome.right,
      signal.aborted,
      { ...flags, patience: commands?.raisedPatience ?? flags.patience },
      io,
    )
    const inputs = [...(flags.controller ?? []), ...(file === undefined ? [] : [file])]
    if (flags.junit !== undefined) writeCampaignJunit(flags.junit, outcome.right, inputs, io)
    if (outcome.right.found) return EXIT.failed
    return signal.aborted ? Number(signal.reason) : EXIT.passed
  })
}

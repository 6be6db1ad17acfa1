import { explainErrors, explainFailure, explainNotes } from '../../../sim/scenario/results/explain.js'
import type { LoadedScenario } from '../../../sim/scenario/load.js'
import type { PlayOptions } from '../../../sim/scenario/player.js'
import type { ScenarioResult } from '../../../sim/scenario/results/result.js'
import { OutputFile } from '../../files/output-file.js'
import { renderReport, type ReportedRun } from '../../report/page/html.js'
import { renderJunit, type TestCase } from '../../report/junit.js'
import { Timeline } from '../../report/page/timeline.js'
import { traceRun } from '../../report/trace.js'

export interface OutputFlags {
  readonly trace?: string
  readonly report?: string
  readonly junit?: string
}

interface Recording {
  readonly observe: PlayOptions['observe']
  finish(result: ScenarioResult, reproduce: string): void
}

function testCaseOf(result: ScenarioResult, reproduce: string, realMs: number): TestCase {
  const { name, file, failure } = result
  const failed = failure && {
    type: failure.invariant ?? 'step',
    message: failure.message,
    details: [...explainFailure(failure), ...explainErrors(result), '', `Reproduce with: ${reproduce}`].join(
      '\n',
    ),
  }
  return { name, group: file ?? 'demo', realMs, failure: failed, notes: explainNotes(result) }
}

/** The files that a run writes. They are opened first, so that a bad path costs no run. */
export class RunOutputs {
  private readonly trace: OutputFile | undefined
  private readonly report: OutputFile | undefined
  private readonly junit: OutputFile | undefined
  private readonly runs: ReportedRun[] = []
  private readonly cases: TestCase[] = []
  private hasMoments = false

  constructor(flags: OutputFlags, workingFolder: string, inputs: readonly string[]) {
    const taken = [...inputs]
    const open = (file: string | undefined): OutputFile | undefined => {
      if (file === undefined) return undefined
      const output = new OutputFile(file, workingFolder, taken)
      taken.push(file)
      return output
    }
    this.trace = open(flags.trace)
    this.report = open(flags.report)
    this.junit = open(flags.junit)
  }

  record({ scenario }: LoadedScenario): Recording {
    const startedMs = performance.now()
    const trace = this.trace && traceRun(scenario.name, (line) => this.trace?.write(line))
    const timeline = this.report && new Timeline(scenario.clusters.map(({ name }) => name))
    return {
      observe: (moment) => {
        this.hasMoments = true
        trace?.(moment)
        timeline?.observe(moment)
      },
      finish: (result, reproduce) => {
        if (timeline) this.runs.push({ result, timeline, reproduce })
        this.cases.push(testCaseOf(result, reproduce, performance.now() - startedMs))
      },
    }
  }

  /** A file with nothing to say, as after Ctrl-C in the first scenario, is worth less than the earlier one. */
  close(): void {
    if (this.hasMoments || this.cases.length > 0) this.trace?.close()
    else this.trace?.discard()
    if (this.cases.length === 0) return [this.report, this.junit].forEach((file) => file?.discard())
    this.report?.write(renderReport(this.runs))
    this.junit?.write(renderJunit(this.cases))
    for (const file of [this.report, this.junit]) file?.close()
  }
}

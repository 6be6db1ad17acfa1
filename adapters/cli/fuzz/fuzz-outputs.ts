import { noPaint } from '../../../sim/scenario/results/explain.js'
import { OutputFile } from '../../files/output-file.js'
import type { CampaignResult } from '../../fuzz/pool.js'
import { findingLines } from '../../fuzz/report.js'
import { renderJunit } from '../../report/junit.js'
import type { Io } from '../terminal/io.js'

/** A campaign as one JUnit test. */
export function writeCampaignJunit(
  file: string,
  { found, seed, histories, realMs }: CampaignResult,
  inputs: readonly string[],
  io: Io,
): void {
  const failure = found && {
    type: found.invariant,
    message: `history ${found.history} breaks ${found.invariant}`,
    details: findingLines(found, noPaint).join('\n'),
  }
  const output = new OutputFile(file, io.workingFolder, inputs)
  output.write(
    renderJunit([{ name: `${histories} histories of seed ${seed}`, group: 'fuzz', realMs, failure }]),
  )
  output.close()
}

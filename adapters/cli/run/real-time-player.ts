import type * as E from 'fp-ts/lib/Either.js'
import type { DecodeError } from '../../../core/objects/codecs.js'
import { escapeLine } from '../../../core/objects/text/terminal.js'
import type { LoadedScenario } from '../../../sim/scenario/load.js'
import type { PlayOptions } from '../../../sim/scenario/player.js'
import type { ScenarioResult } from '../../../sim/scenario/results/result.js'
import type { RunOptions } from '../../../sim/scenario/run.js'
import type { Io } from '../terminal/io.js'

/** Gives the result, the reasons for not playing, or the exit status after a signal. */
export type Player = (
  scenario: LoadedScenario,
  options: RunOptions,
  observe: PlayOptions['observe'],
) => Promise<E.Either<DecodeError, ScenarioResult> | number>

/** A run in real time can be long, so a terminal is told of each step as it starts. */
export function withProgress(observe: PlayOptions['observe'], io: Io): PlayOptions['observe'] {
  if (!io.isTerminal) return observe
  return (moment) => {
    if (moment.type === 'step') io.err(`step ${moment.number}: ${escapeLine(moment.summary)}\n`)
    observe?.(moment)
  }
}

import * as E from 'fp-ts/lib/Either.js'
import { timingOf } from '../../../sim/outside/program.js'
import { Runner } from '../../exec/runner.js'
import type { ExecFlags } from '../terminal/exec-flags.js'
import type { Io } from '../terminal/io.js'
import { interruptibly } from '../terminal/signals.js'
import { type Player, withProgress } from './real-time-player.js'

/** The part of `fleetwright run` that `--exec` adds. */
export const playerWith =
  (line: string, flags: ExecFlags, io: Io): Player =>
  (scenario, options, observe) =>
    interruptibly('on', async (signal) => {
      const runner = new Runner({ line, workingFolder: io.workingFolder, env: io.env }, options)
      signal.addEventListener('abort', () => void runner.close())
      try {
        const terms = { timing: timingOf(flags), signal, observe: withProgress(observe, io) }
        return E.right(await runner.play(scenario, terms))
      } catch (thrown) {
        if (!signal.aborted) throw thrown
        io.err('Interrupted.\n')
        return Number(signal.reason)
      } finally {
        await runner.close()
      }
    })

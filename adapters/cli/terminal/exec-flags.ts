import { type Command, InvalidArgumentError, Option } from 'commander'
import { A_DURATION, DURATION, durationMs } from '../../../core/objects/text/duration-text.js'

export interface ExecFlags {
  readonly exec?: string
  readonly idle?: string
  readonly patience?: string
}

const MAX_DURATION_MS = 24 * 3_600_000

export function parseDuration(written: string): string {
  if (DURATION.test(written) && durationMs(written) > 0 && durationMs(written) <= MAX_DURATION_MS)
    return written
  throw new InvalidArgumentError(`Expected ${A_DURATION}, above 0 and within a day.`)
}

function parseCommand(written: string): string {
  if (process.platform === 'win32') throw new InvalidArgumentError('It needs process groups: use WSL.')
  if (written.trim() === '') throw new InvalidArgumentError('Expected a command.')
  return written
}

/** `dependent` names the command's further options that mean nothing without `--exec`. */
export const withExecOptions = (command: Command, dependent: readonly string[] = []): Command =>
  command
    .addOption(
      new Option(
        '--exec <COMMAND>',
        'run this operator, in real time, with a KUBECONFIG for the simulated clusters',
      )
        .argParser(parseCommand)
        .conflicts(['kubeconfig', 'rbac']),
    )
    .option(
      '--idle <D>',
      'with --exec: it is idle after this long without work; 200ms by default',
      parseDuration,
    )
    .option(
      '--patience <D>',
      'with --exec: how long to wait for it while it is idle; 10s by default',
      parseDuration,
    )
    .hook('preAction', () => {
      const flags = command.opts()
      const stray = ['idle', 'patience', ...dependent].find((name) => flags[name] !== undefined)
      if (stray && flags.exec === undefined) command.error(`error: --${stray} needs --exec`)
    })

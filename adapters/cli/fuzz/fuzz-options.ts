import { type Command, InvalidArgumentError } from 'commander'
import type { Shard } from '../../fuzz/shard.js'
import { parseDuration, withExecOptions } from '../terminal/exec-flags.js'

const MAX_FAULTS = 8
const MAX_JOBS = 256
const MAX_SHARDS = 100_000

const FUZZ_EXAMPLES = `
Examples:
  fleetwright fuzz --runs 1000                      the built-in placement controller
  fleetwright fuzz --controller ./mirror.ts         your controllers, generators and invariants
  fleetwright fuzz mirror.yaml --controller ./mirror.ts
  fleetwright fuzz mirror.yaml --controller ./mirror.ts --exhaustive 2
  fleetwright fuzz database.yaml --controller ./databases.ts --vary Database
  fleetwright fuzz widgets.yaml --exec ./bin/manager    any operator, in real time
  fleetwright fuzz --runs 100000 --shard 3/8        the third of eight machines

Exit status: 0 nothing found, 1 a history failed, 2 bad input or usage.`

export const wholeNumber =
  (minimum: number, maximum: number) =>
  (written: string): number => {
    const value = /^\d+$/.test(written) ? Number(written) : NaN
    if (value >= minimum && value <= maximum) return value
    throw new InvalidArgumentError(`Expected a whole number from ${minimum} to ${maximum}.`)
  }

function parseShard(written: string): Shard {
  const [index = NaN, count = NaN] = /^(\d+)\/(\d+)$/.exec(written)?.slice(1).map(Number) ?? []
  if (count >= 1 && count <= MAX_SHARDS && index <= count) return { index: index % count, count }
  throw new InvalidArgumentError('Expected I/N, such as 2/8, with I from 1 to N or from 0 to N-1.')
}

export const withFuzzOptions = (command: Command): Command =>
  withExecOptions(command, ['shrink'])
    .option('--shrink <D>', 'with --exec: how long to shrink a finding; 20s by default', parseDuration)
    .option('--runs <N>', 'how many histories, in all shards together; 200 by default', wholeNumber(1, 1e12))
    .option(
      '--exhaustive <N>',
      "every choice of up to N faults at FILE's requests",
      wholeNumber(1, MAX_FAULTS),
    )
    .option(
      '--vary <KIND>',
      "edit FILE's objects of a custom kind, from its schema; may be repeated",
      (kind: string, earlier: readonly string[] = []) => [...earlier, kind],
    )
    .option('--duration <D>', 'start no history after this long, such as 90s or 10m')
    .option(
      '--jobs <N>',
      'histories at once; one a core by default, two with --exec, up to 8',
      wholeNumber(1, MAX_JOBS),
    )
    .option('--shard <I/N>', 'play one of N shares; count I from 1 or from 0', parseShard)
    .option('--out <DIR>', 'where a failing scenario is written; findings by default')
    .option('--report <F.html>', 'if a history fails, write a page with its timeline')
    .option('--junit <F.xml>', 'write the outcome as JUnit XML')
    .option('--json', 'print the summary and the finding as JSON')
    .addHelpText('after', FUZZ_EXAMPLES)

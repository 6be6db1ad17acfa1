import { createRequire } from 'node:module'
import { Command, CommanderError, InvalidArgumentError } from 'commander'
import { escapeLines } from '../../sim/scenario/text.js'
import { EXIT, type Io } from './io.js'
import type { RunFlags } from './run.js'
import type { ServeFlags } from './serve.js'

const RUN_EXAMPLES = `
Examples:
  fleetwright run                                   play the bundled demo
  fleetwright run rollout.yaml scenarios/           play a file and a folder of them
  fleetwright run rollout.yaml --seed 7 --trace t.jsonl
  fleetwright run mirror.yaml --controller ./mirror.ts

Exit status: 0 passed, 1 a step failed, 2 bad input or usage.`

const SERVE_EXAMPLES = `
Examples:
  fleetwright serve --write-kubeconfig sim.kubeconfig       one bare cluster
  fleetwright serve rollout.yaml --port 8080                a scenario's fleet, after its steps

Exit status: 0 stopped by a signal, 1 a step failed, 2 bad input or usage.`

function parsePort(written: string): number {
  if (/^\d+$/.test(written) && Number(written) <= 65535) return Number(written)
  throw new InvalidArgumentError('Expected a whole number from 0 to 65535.')
}

function parseSeed(written: string): number {
  if (/^-?\d+$/.test(written) && Number.isSafeInteger(Number(written))) return Number(written)
  throw new InvalidArgumentError('Expected a whole number.')
}

const collect = (value: string, earlier: readonly string[] = []): readonly string[] => [...earlier, value]

/** Each command is imported only when it runs, so that none pays for another's libraries. */
function buildProgram(io: Io, finish: (status: number) => void): Command {
  const { version, description } = createRequire(import.meta.url)('fleetwright/package.json') as {
    version: string
    description: string
  }
  const program = new Command('fleetwright')
    .description(description)
    .version(version)
    .exitOverride()
    .configureOutput({ writeOut: (text) => io.out(text), writeErr: (text) => io.err(escapeLines(text)) })
    .showHelpAfterError('Add --help for usage.')
    .addHelpText('after', RUN_EXAMPLES)
  program
    .command('run')
    .description('Replay scenarios on the simulator; with no file, the bundled demo.')
    .argument('[FILE...]', 'scenario files, or folders of them')
    .option('--seed <N>', "the order of delivery, in place of the scenario's seed", parseSeed)
    .option('--json', 'print the results as JSON')
    .option('--trace <F>', 'write every step, request and log line to F, as JSON lines')
    .option(
      '--controller <MODULE>',
      'load the controllers that a TypeScript or JavaScript file exports',
      collect,
    )
    .addHelpText('after', RUN_EXAMPLES)
    .action(async (files: string[], flags: RunFlags) =>
      finish(await (await import('./run.js')).run(files, flags, io)),
    )
  addServe(program, io, finish)
  return program
}

function addServe(program: Command, io: Io, finish: (status: number) => void): void {
  program
    .command('serve')
    .description('Serve simulated clusters on loopback, to kubectl and any other client.')
    .argument('[FILE]', 'a scenario whose clusters and controllers are served; without it, one bare cluster')
    .option('--port <N>', 'the port on 127.0.0.1; a free one by default', parsePort)
    .option('--write-kubeconfig <F>', 'write a kubeconfig with one context a cluster')
    .option('--seed <N>', "generated names and the order of delivery, in place of the scenario's", parseSeed)
    .option(
      '--controller <MODULE>',
      'load the controllers that a TypeScript or JavaScript file exports',
      collect,
    )
    .addHelpText('after', SERVE_EXAMPLES)
    .action(async (file: string | undefined, flags: ServeFlags) =>
      finish(await (await import('./serve.js')).serveCommand(file, flags, io)),
    )
}

/** Runs a command line, given without the program's name, and returns its exit status. */
export async function main(argv: readonly string[], io: Io): Promise<number> {
  let status: number = EXIT.passed
  try {
    await buildProgram(io, (result) => (status = result)).parseAsync(argv, { from: 'user' })
    return status
  } catch (thrown) {
    if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? EXIT.passed : EXIT.badInput
    const { message, stack = message } = thrown instanceof Error ? thrown : new Error(String(thrown))
    io.err(`error: ${escapeLines(io.env.FLEETWRIGHT_DEBUG ? stack : message)}\n`)
    return EXIT.badInput
  }
}

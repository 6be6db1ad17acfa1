import { createRequire } from 'node:module'
import { Argument, Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { escapeLines } from '../../core/objects/text/terminal.js'
import { withFuzzOptions, wholeNumber } from './fuzz/fuzz-options.js'
import type { FuzzFlags } from './fuzz/fuzz.js'
import { withExecOptions } from './terminal/exec-flags.js'
import { EXIT, type Io } from './terminal/io.js'
import type { ManifestsFlags } from './manifests.js'
import type { PlanFlags } from './plan.js'
import type { RunFlags } from './run/run.js'
import type { ServeFlags } from './serve/serve.js'
import type { StartFlags } from './start.js'
import { valueText } from '../../core/objects/errors/value-text.js'

const RUN_EXAMPLES = `
Examples:
  fleetwright run                                   play the bundled demo
  fleetwright run rollout.yaml scenarios/           play a file and a folder of them
  fleetwright run rollout.yaml --seed 7 --trace t.jsonl
  fleetwright run scenarios/ --report run.html --junit run.xml
  fleetwright run mirror.yaml --controller ./mirror.ts
  fleetwright run scenarios/ --controller ./mirror.ts --rbac > rbac.yaml
  fleetwright run widgets.yaml --exec ./bin/manager
  fleetwright run rollout.yaml --kubeconfig test.kubeconfig

Exit status: 0 passed, 1 a step or an invariant failed, 2 bad input or usage.`

const SERVE_EXAMPLES = `
Examples:
  fleetwright serve --write-kubeconfig sim.kubeconfig       one bare cluster
  fleetwright serve rollout.yaml --port 8080                a scenario's fleet, after its steps

Exit status: 0 stopped by a signal, 1 a step failed, 2 bad input or usage.`

const ENVTEST_EXAMPLES = `
Examples:
  KUBEBUILDER_ASSETS="$(fleetwright envtest)" go test ./...

As in envtest, nothing is collected. With FLEETWRIGHT_ENVTEST_CONTROLLERS=true in the tests' environment,
the garbage collector, namespace deletion, role aggregation and nodes run.`

const PLAN_EXAMPLES = `
Examples:
  fleetwright plan --config fleet.yaml
  kustomize build shop | fleetwright plan --config fleet.yaml -f - --detailed-exitcode

Exit status: 0 every cluster was read, 1 some cluster could not be, 2 bad input or usage.
With --detailed-exitcode: 0 no changes, 3 changes, 4 a conflict, a blocked copy or a halted placement.`

const MANIFESTS_EXAMPLES = `
Examples:
  fleetwright manifests --image team/fleetwright:1 | kubectl --context hub apply -f -
  fleetwright manifests --member --resources services,deployments.apps | kubectl --context eu apply -f -
  fleetwright manifests --controller src/main.ts --image team/databases:1 | kubectl apply --server-side -f -`

function parseSeed(written: string): number {
  if (/^-?\d+$/.test(written) && Number.isSafeInteger(Number(written))) return Number(written)
  throw new InvalidArgumentError('Expected a whole number.')
}

const collect = (value: string, earlier: readonly string[] = []): readonly string[] => [...earlier, value]

/**
 * Each command is imported only when it runs, so that none pays for another's libraries.
 * @internal Exported because the API report lists its flags.
 */
export function buildProgram(io: Io, finish: (status: number) => void): Command {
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
  withExecOptions(program.command('run'))
    .description('Replay scenarios on the simulator; with no file, the bundled demo.')
    .argument('[FILE...]', 'scenario files, or folders of them')
    .option('--seed <N>', "the order of delivery, in place of the scenario's seed", parseSeed)
    .option(
      '--kubeconfig <F>',
      "play on real clusters: F's contexts that are named like the scenario's clusters",
    )
    .option('--json', 'print the results as JSON')
    .addOption(
      new Option(
        '--rbac',
        'print the roles that the controllers needed, as YAML; the results go to standard error',
      ).conflicts(['json', 'kubeconfig', 'exec']),
    )
    .option('--trace <F>', 'write every step, request and log line to F, as JSON lines')
    .option('--report <F.html>', 'write a page with a timeline of each cluster')
    .option('--junit <F.xml>', 'write the results as JUnit XML, one test a scenario')
    .option(
      '--controller <MODULE>',
      'load the controllers, invariants and services that a TypeScript or JavaScript file exports',
      collect,
    )
    .addHelpText('after', RUN_EXAMPLES)
    .action(async (files: string[], flags: RunFlags) =>
      finish(await (await import('./run/run.js')).run(files, flags, io)),
    )
  addFuzz(program, io, finish)
  addServe(program, io, finish)
  addEnvtest(program, io, finish)
  addStart(program, io, finish)
  addPlan(program, io, finish)
  addManifests(program, io, finish)
  addTypes(program, io, finish)
  addInit(program, io, finish)
  addSchema(program, io, finish)
  return program
}

function addFuzz(program: Command, io: Io, finish: (status: number) => void): void {
  withFuzzOptions(program.command('fuzz'))
    .description('Generate histories, check invariants, and shrink a failure to a short scenario.')
    .argument('[FILE]', 'a passing scenario to add faults to, in place of generated histories')
    .option('--seed <N>', 'decides every history', parseSeed, 1)
    .option(
      '--controller <MODULE>',
      'load the controllers, generators, invariants and services that a file exports',
      collect,
    )
    .action(async (file: string | undefined, flags: FuzzFlags) =>
      finish(await (await import('./fuzz/fuzz.js')).fuzzCommand(file, flags, io)),
    )
}

function addServe(program: Command, io: Io, finish: (status: number) => void): void {
  program
    .command('serve')
    .description('Serve simulated clusters on loopback, to kubectl and any other client.')
    .argument('[FILE]', 'a scenario whose clusters and controllers are served; without it, one bare cluster')
    .option('--port <N>', 'the port on 127.0.0.1; a free one by default', wholeNumber(0, 65535))
    .option('--write-kubeconfig <F>', 'write a kubeconfig with one context a cluster')
    .option('--no-collect', 'as in envtest: no garbage collector, namespace deletion or role aggregation')
    .option('--seed <N>', "generated names and the order of delivery, in place of the scenario's", parseSeed)
    .option(
      '--controller <MODULE>',
      'load the controllers that a TypeScript or JavaScript file exports',
      collect,
    )
    .addHelpText('after', SERVE_EXAMPLES)
    .action(async (file: string | undefined, flags: ServeFlags) =>
      finish(await (await import('./serve/serve.js')).serveCommand(file, flags, io)),
    )
}

function addEnvtest(program: Command, io: Io, finish: (status: number) => void): void {
  program
    .command('envtest')
    .description('Print a folder for KUBEBUILDER_ASSETS, with stand-ins for etcd and kube-apiserver.')
    .addHelpText('after', ENVTEST_EXAMPLES)
    .action(async () => finish((await import('./serve/envtest.js')).envtestCommand(io)))
}

function addStart(program: Command, io: Io, finish: (status: number) => void): void {
  program
    .command('start')
    .description('Run controllers on a real fleet, until SIGTERM or SIGINT.')
    .requiredOption('--config <F>', 'names the hub and the members; edits to the members are followed')
    .option('--kubeconfig <F>', 'unless the configuration names one; KUBECONFIG or ~/.kube/config by default')
    .option('--controller <MODULE>', 'load the controllers and services that a file exports', collect)
    .option('--listen <HOST:PORT>', "the address of metrics and health, in place of the configuration's")
    .addOption(
      new Option('--log-level <LEVEL>', 'info by default').choices(['debug', 'info', 'warn', 'error']),
    )
    .addHelpText(
      'after',
      '\nExamples:\n  fleetwright start --config fleet.yaml\n\nExit status: 0 stopped by a signal, 2 bad input or usage.',
    )
    .action(async (flags: StartFlags) => finish(await (await import('./start.js')).startCommand(flags, io)))
}

function addPlan(program: Command, io: Io, finish: (status: number) => void): void {
  program
    .command('plan')
    .description('Show what start would change in each member, writing nothing.')
    .requiredOption('--config <F>', "the fleet's configuration")
    .option('--kubeconfig <F>', 'the kubeconfig, if the configuration names none')
    .option(
      '-f, --filename <F>',
      'plan as if this file, folder or - were applied to the hub; repeatable',
      collect,
    )
    .option('-n, --namespace <NAME>', "for objects that name none; by default that of the hub's context")
    .option('--field-manager <NAME>', 'the files would be applied server-side, as this manager')
    .option('--detailed-exitcode', 'exit with 3 if something would change, and 4 if something is in the way')
    .option('--json', 'print the plan as JSON')
    .addHelpText('after', PLAN_EXAMPLES)
    .action(async (flags: PlanFlags) => finish(await (await import('./plan.js')).plan(flags, io)))
}

function addManifests(program: Command, io: Io, finish: (status: number) => void): void {
  program
    .command('manifests')
    .description('Print the CRDs, RBAC and Deployment to install.')
    .option('--image <IMAGE>', `the Deployment's image; fleetwright:${program.version()} by default`)
    .option(
      '--controller <MODULE>',
      "install a file's controllers and their resources, in place of placement",
      collect,
    )
    .option('--namespace <NAME>', 'where to install; fleetwright-system by default')
    .option('--resources <LIST>', 'permit placing only these, such as services,deployments.apps', collect)
    .addOption(
      new Option('--crds', 'print only the CRDs').conflicts(['member', 'image', 'namespace', 'resources']),
    )
    .addOption(new Option('--member', 'print the account and RBAC for a member').conflicts('image'))
    .addHelpText('after', MANIFESTS_EXAMPLES)
    .action(async (flags: ManifestsFlags) =>
      finish(await (await import('./manifests.js')).manifests(flags, program.version() ?? '', io)),
    )
}

function addInit(program: Command, io: Io, finish: (status: number) => void): void {
  program
    .command('init')
    .description('Start an operator: a project with a resource, a controller, tests, fuzzing and an image.')
    .argument('<DIR>', 'a folder that is empty, or does not exist yet')
    .addHelpText(
      'after',
      '\nExamples:\n  fleetwright init databases && cd databases && npm install && npm test',
    )
    .action(async (folder: string) => finish(await (await import('./init.js')).init(folder, io)))
}

function addTypes(program: Command, io: Io, finish: (status: number) => void): void {
  program
    .command('types')
    .description('Print typed kinds for CustomResourceDefinitions, as a TypeScript module.')
    .argument('<FILE...>', 'YAML or JSON files, or folders of them')
    .addHelpText('after', '\nExamples:\n  fleetwright types crds/ > kinds.ts')
    .action(async (files: readonly string[]) => finish((await import('./types/types.js')).types(files, io)))
}

function addSchema(program: Command, io: Io, finish: (status: number) => void): void {
  program
    .command('schema')
    .description('Print the JSON Schema of a file format, for editors.')
    .addArgument(new Argument('<FORMAT>', 'which format').choices(['scenario', 'config']))
    .addHelpText('after', '\nExamples:\n  fleetwright schema scenario > scenario.schema.json')
    .action(async (format: 'scenario' | 'config') => finish((await import('./schema.js')).schema(format, io)))
}

/** Runs a command line, given without the program's name, and returns its exit status. */
export async function main(argv: readonly string[], io: Io): Promise<number> {
  let status: number = EXIT.passed
  try {
    await buildProgram(io, (result) => (status = result)).parseAsync(argv, { from: 'user' })
    return status
  } catch (thrown) {
    if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? EXIT.passed : EXIT.badInput
    const { message, stack = message } = thrown instanceof Error ? thrown : new Error(valueText(thrown))
    io.err(`error: ${escapeLines(io.env.FLEETWRIGHT_DEBUG ? stack : message)}\n`)
    return EXIT.badInput
  }
}

import { once } from 'node:events'
import * as E from 'fp-ts/lib/Either.js'
import { decode, type DecodeError, struct } from '../../core/objects/codecs.js'
import type { LogLevel } from '../../core/programs/effects.js'
import { addressCodec } from '../operator/address.js'
import { launch } from '../operator/launch.js'
import type { RunningFleet } from '../operator/start-options.js'
import { EXIT, type Io } from './terminal/io.js'
import { printProblems } from './terminal/problems.js'
import { interruptibly } from './terminal/signals.js'

const LINGER_MS = 1_000

export interface StartFlags {
  readonly config: string
  readonly kubeconfig?: string
  readonly controller?: readonly string[]
  readonly listen?: string
  readonly logLevel?: LogLevel
}

async function begin(
  { controller, ...flags }: StartFlags,
  io: Io,
): Promise<E.Either<DecodeError, RunningFleet>> {
  const listen = decode(struct({}, { '--listen': addressCodec }), { '--listen': flags.listen })
  if (E.isLeft(listen)) return listen
  const { workingFolder, env } = io
  const options = { ...flags, log: (line: string) => io.out(`${line}\n`) }
  if (!controller) return launch(options, { workingFolder, env })
  const { loadModules } = await import('../modules/controller-modules.js')
  const modules = await loadModules(controller, workingFolder)
  if (E.isLeft(modules)) return modules
  const { controllers, services } = modules.right
  return launch({ ...options, controllers, services }, { workingFolder, env })
}

/** `fleetwright start`. Runs until it is interrupted or terminated; a second signal ends it at once. */
export async function startCommand(flags: StartFlags, io: Io): Promise<number> {
  const fleet = await begin(flags, io)
  if (E.isLeft(fleet)) return printProblems(fleet.left.problems, io)
  await interruptibly('on', (signal) => once(signal, 'abort'))
  await fleet.right.stop()
  // A user's module may hold a socket or a timer open for ever.
  setTimeout(() => process.exit(), LINGER_MS).unref()
  return EXIT.passed
}

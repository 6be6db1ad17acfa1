import * as E from 'fp-ts/lib/Either.js'
import { decode, type DecodeError, struct } from '../../core/objects/codecs.js'
import type { LogLevel } from '../../core/programs/effects.js'
import { addressCodec } from '../operator/address.js'
import { launch } from '../operator/launch.js'
import type { RunningFleet, StartOptions } from '../operator/start-options.js'
import { EXIT, type Io, SIGNALS } from './terminal/io.js'
import { printProblems } from './terminal/problems.js'

const LINGER_MS = 1_000

export interface StartFlags {
  readonly config: string
  readonly kubeconfig?: string
  readonly controller?: readonly string[]
  readonly listen?: string
  readonly logLevel?: LogLevel
}

async function loadModules(
  modules: readonly string[] | undefined,
  workingFolder: string,
): Promise<E.Either<DecodeError, Pick<StartOptions, 'controllers' | 'services'>>> {
  if (!modules) return E.right({})
  const loaded = await (await import('../modules/controller-modules.js')).loadModules(modules, workingFolder)
  if (E.isLeft(loaded)) return loaded
  const { controllers, services } = loaded.right
  return E.right({ controllers, services })
}

async function begin(
  { controller, ...flags }: StartFlags,
  io: Io,
): Promise<E.Either<DecodeError, RunningFleet>> {
  const listen = decode(struct({}, { '--listen': addressCodec }), { '--listen': flags.listen })
  if (E.isLeft(listen)) return listen
  const { workingFolder, env } = io
  const modules = await loadModules(controller, workingFolder)
  if (E.isLeft(modules)) return modules
  return launch({ ...flags, ...modules.right, log: (line) => io.out(`${line}\n`) }, { workingFolder, env })
}

/** `fleetwright start`. Runs until it is interrupted or terminated; a second signal ends it at once. */
export async function startCommand(flags: StartFlags, io: Io): Promise<number> {
  const fleet = await begin(flags, io)
  if (E.isLeft(fleet)) return printProblems(fleet.left.problems, io)
  await new Promise<void>((resolve) => {
    const signalled = (): void => {
      for (const signal of SIGNALS) process.off(signal, signalled)
      resolve()
    }
    for (const signal of SIGNALS) process.on(signal, signalled)
  })
  await fleet.right.stop()
  // A user's module may hold a socket or a timer open for ever.
  setTimeout(() => process.exit(), LINGER_MS).unref()
  return EXIT.passed
}

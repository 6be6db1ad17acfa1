import type { Program, Reporter } from '../../../sim/outside/program.js'
import type { Simulation } from '../../../sim/world/simulation.js'
import { causeOf } from '../../files/file-error.js'
import { type Door, openDoor } from '../door.js'
import type { RealTime } from '../http/real-time.js'

/** Where an operator's processes run. */
export interface Site {
  readonly simulation: Simulation
  readonly time: RealTime
  /** Hears of a failure of the simulator. */
  report(thrown: unknown): void
  /** For each process that has been killed, until nothing is left of it. */
  readonly closings: Set<Promise<void>>
}

/** What runs behind a door. */
export interface Tenant extends Pick<Program, 'freeze' | 'thaw' | 'fleetChanged'> {
  isWorking?(): boolean
  /** Kills it before it returns, and resolves once nothing is left. */
  end(): Promise<void> | void
}

/**
 * Starts a process on a port of its own, which closes at its death: nothing that it leaves behind can pass
 * for its successor.
 */
export function startAtOwnDoor(
  { simulation, time, report, closings }: Site,
  reporter: Reporter,
  start: (door: Door) => Tenant,
): Program {
  let tenant: Tenant | undefined
  let isKilled = false
  let isFrozen = false
  const opening = Promise.all(closings).then(() =>
    openDoor(simulation, { port: 0, time, gate: () => reporter }, report),
  )
  opening
    .then((door) => {
      if (!isKilled) tenant = start(door)
      if (isFrozen) tenant?.freeze?.()
    })
    .catch((thrown) => time.run(() => reporter.ended(`could not be started: ${causeOf(thrown)}`)))
  return {
    kill() {
      isKilled = true
      const ending = tenant?.end()
      // A process that dies a moment after its connections would have the time to complain of them.
      const closing = Promise.allSettled([opening.then(async (door) => (await ending, door.close()))])
      const closed = closing.then(() => void closings.delete(closed))
      closings.add(closed)
    },
    freeze() {
      isFrozen = true
      tenant?.freeze?.()
    },
    thaw() {
      isFrozen = false
      tenant?.thaw?.()
    },
    fleetChanged: () => tenant?.fleetChanged?.(),
    probe(answer) {
      // In this order: what it sends after it is seen to work is read before the answer.
      const isWorking = tenant?.isWorking?.() ?? false
      time.afterInput(() => answer(isWorking))
    },
  }
}

import { randomInt } from 'node:crypto'
import { type BareOptions, bareSimulation, type ServedFleet, serveSimulation } from './fleet.js'
import type { Secure } from './secure.js'

// The build bundles this module with all that it imports, since loading them one by one is most of a start.
// The bundle has its own copy of every class, so only plain data may cross this boundary.

/** Serves one empty cluster without controllers. */
export const serveBareCluster = (
  seed: number | undefined,
  port: number,
  log: (line: string) => void,
  collect?: boolean,
): Promise<ServedFleet> => serveSimulation(bareSimulation({ seed, collect }), port, log)

/** The same over TLS, in place of a kube-apiserver. Like that one's, its names and uids differ from run to run. */
export const serveStandIn = (
  options: BareOptions,
  port: number,
  secure: Secure,
  log: (line: string) => void,
): Promise<ServedFleet> =>
  serveSimulation(bareSimulation({ ...options, seed: randomInt(2 ** 31) }), port, log, secure)

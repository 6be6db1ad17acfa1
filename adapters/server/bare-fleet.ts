import { bareSimulation, type ServedFleet, serveSimulation } from './fleet.js'

// The build bundles this module with all that it imports, since loading them one by one is most of a start.
// The bundle has its own copy of every class, so only plain data may cross this boundary.

/** Serves one empty cluster without controllers. */
export const serveBareCluster = (
  seed: number | undefined,
  port: number,
  log: (line: string) => void,
): Promise<ServedFleet> => serveSimulation(bareSimulation({ seed }), port, log)

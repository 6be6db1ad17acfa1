export { readManifests, runScenarioFile } from './files/run-file.js'
export type { ServedFleet } from './server/fleet.js'
export { serve, type ServeOptions } from './server/serve.js'

export { readManifests, runScenarioFile } from './files/run-file.js'

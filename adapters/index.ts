export {
  type ClusterRunOptions,
  readManifests,
  runScenarioFile,
  runScenarioFileOnClusters,
} from './scenarios/run-file.js'
export type { ServedFleet } from './server/fleet.js'
export type { OperatorFunction } from './server/scripting/operator-function.js'
export type { ScriptableFleet } from './server/scripting/scriptable-fleet.js'
export { serve, type ServeOptions } from './server/scripting/serve.js'
export type { KubeConfigLike } from './kubernetes/access/kubeconfig.js'
export { start } from './operator/start.js'
export type { RunningFleet, StartOptions } from './operator/start-options.js'
export type { FleetConfigData } from './operator/config.js'
export type { Service, Services } from '../core/runtime/io/services.js'

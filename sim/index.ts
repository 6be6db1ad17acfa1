export { type Fleet, type FleetReadOptions, simulate, type SimulateOptions } from './scenario/fleet.js'
export type {
  ControllerError,
  Difference,
  Holding,
  LogRecord,
  RequestRecord,
  ScenarioResult,
  StepFailure,
  StepResult,
  StepNote,
  UnfiredFault,
} from './scenario/results/result.js'
export { type RunOptions, runScenario } from './scenario/run.js'
export type { Scenario } from './scenario/scenario.js'
export type { ObjectList } from '../core/documents/manifests.js'
export type { Step } from './scenario/verbs/table.js'
export type { Crash } from './scenario/verbs/faults.js'
export type { Actor, ClusterSpec } from './world/stage.js'
export type { CallFault, Mutation, RequestDelay, RequestFailure } from './faults/fault.js'

import type { Position } from '../../../core/objects/codecs.js'
import type { LogLevel } from '../../../core/programs/effects.js'
import type { Actor } from '../../world/stage.js'
import type { Mismatch } from './match.js'

export interface StepResult {
  /** From 1. */
  readonly number: number
  readonly verb: string
  /** The step in a few words: `apply Deployment web`. */
  readonly summary: string
  readonly name?: string
  readonly cluster?: string
  /** The one process that a fault was aimed at. */
  readonly instance?: number | 'leader'
  readonly position?: Position
  readonly startMs: number
  readonly endMs: number
  /** `skipped` is an optional step that was refused, did not apply or was not met. */
  readonly outcome: 'passed' | 'skipped' | 'failed'
  /** Why it was skipped. */
  readonly reason?: string
}

export interface Difference extends Mismatch {
  /** `Deployment shop/web`. */
  readonly object: string
}

/** @internal An object that does not end as in a second run, and how many of its name each run left. */
export interface Stray {
  readonly object: string
  readonly expected: number
  readonly actual: number
}

export interface RequestRecord {
  readonly atMs: number
  readonly actor: Actor
  readonly cluster: string
  /** `apply Deployment shop/web`. */
  readonly request: string
  /** The HTTP status; 0 when no answer came. */
  readonly status: number
  /** The server's explanation of a failure. */
  readonly message?: string
}

export interface LogRecord {
  readonly atMs: number
  readonly level: LogLevel
  readonly controller?: string
  readonly message: string
  /** What `log` was given beside the message. */
  readonly fields?: Readonly<Record<string, unknown>>
  /** Where a controller threw: a line a frame. */
  readonly stack?: string
}

/** An error that a controller threw or logged, when it first did, and how often. */
export interface ControllerError extends LogRecord {
  readonly count: number
}

export interface StepFailure {
  /** Absent if the failure came before the first step or after the last. */
  readonly step?: StepResult
  /** The invariant that was broken, unless the step itself failed. */
  readonly invariant?: string
  readonly message: string
  /** Where a controller or the check itself threw, if that broke the invariant. */
  readonly stack?: string
  readonly differences: readonly Difference[]
  /** @internal Shrinking keeps to these. */
  readonly strays?: readonly Stray[]
  /** What clusters refuse the controllers' `serviceAccount`, in the servers' words. Absent if nothing. */
  readonly missingPermissions?: readonly string[]
  /** The last requests that bear on the failure, oldest first. */
  readonly requests: readonly RequestRecord[]
  /** The controllers' last warnings. */
  readonly warnings: readonly LogRecord[]
  /** The last lines that the command of `--exec` printed, if it printed any. */
  readonly output?: readonly LogRecord[]
}

export interface Holding {
  readonly cluster: string
  /** By kind, the objects that the steps or controllers wrote and that still exist; null if unreadable. */
  readonly counts: Readonly<Record<string, number | null>>
}

/** A fault that touched no request or watch, so that the run shows nothing about it. */
export interface UnfiredFault {
  readonly step: number
  readonly summary: string
}

/** An expectation passed on an object that is being deleted, and did not ask for one. */
export interface StepNote {
  readonly step: number
  readonly message: string
}

/** Plain JSON, free of Secret values. Times are milliseconds since the fleet started. */
export interface ScenarioResult {
  readonly name: string
  readonly file?: string
  readonly seed: number
  readonly passed: boolean
  readonly elapsedMs: number
  /** Set when it was played on real clusters. */
  readonly realTime?: true
  /** Up to and including the one that failed. */
  readonly steps: readonly StepResult[]
  readonly failure?: StepFailure
  readonly errors: readonly ControllerError[]
  /** What servers warned the controllers or the steps of, each once. Absent if there was nothing. */
  readonly serverWarnings?: readonly LogRecord[]
  /** Absent if there are none. */
  readonly notes?: readonly StepNote[]
  readonly unfiredFaults: readonly UnfiredFault[]
  readonly holdings: readonly Holding[]
}

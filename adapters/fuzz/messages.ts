import { valueText } from '../../core/objects/errors/value-text.js'
import type { Problem } from '../../core/objects/codecs.js'
import type { Bound, Finding, Played } from '../../sim/fuzz/campaign.js'

/** Functions cannot be sent to a thread, so each worker builds the campaign anew from this. */
export interface Recipe {
  readonly workingFolder: string
  readonly modules: readonly string[]
  readonly file?: string
  /** A finding names the scenario's files as seen from here. */
  readonly findingsFolder: string
  readonly seed: number
  readonly exhaustive?: number
  readonly vary?: readonly string[]
}

export interface Task {
  readonly type: 'play' | 'shrink'
  readonly index: number
}

/** A history that failed once in real time, and passed when it was played again. */
export interface Unrepeated {
  readonly history: number
  readonly invariant: string
  readonly message: string
}

export type Answer =
  | {
      readonly type: 'ready'
      readonly branches: readonly string[]
      readonly defaultRuns: number
      readonly bound?: Bound
    }
  | { readonly type: 'refused'; readonly problems: readonly Problem[] }
  /** A history that broke something comes with its text, in case shrinking is interrupted. */
  | {
      readonly type: 'played'
      readonly played: Played
      readonly yaml?: string
      readonly unrepeated?: Unrepeated
    }
  | { readonly type: 'shrunk'; readonly finding: Finding }
  | { readonly type: 'threw'; readonly error: Error }

export const threw = (thrown: unknown): Answer => ({
  type: 'threw',
  error: thrown instanceof Error ? thrown : new Error(valueText(thrown)),
})

/** What plays histories for a pool. */
export interface Player {
  readonly started: Promise<Answer>
  ask(task: Task): Promise<Answer>
  stop(): Promise<void>
}

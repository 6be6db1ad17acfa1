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

export type Answer =
  | {
      readonly type: 'ready'
      readonly branches: readonly string[]
      readonly defaultRuns: number
      readonly bound?: Bound
    }
  | { readonly type: 'refused'; readonly problems: readonly Problem[] }
  /** A history that broke something comes with its text, in case shrinking is interrupted. */
  | { readonly type: 'played'; readonly played: Played; readonly yaml?: string }
  | { readonly type: 'shrunk'; readonly finding: Finding }
  | { readonly type: 'threw'; readonly error: Error }

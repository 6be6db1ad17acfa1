import type { Codec } from '../../../core/objects/codecs.js'
import { describeRef, type KubeObject } from '../../../core/objects/object.js'
import type { Fuse } from '../../faults/fault.js'
import type { Play, Stage } from '../../world/stage.js'
import type { Journal, Subject } from '../results/journal.js'
import type { Difference, RequestRecord, StepNote, Stray } from '../results/result.js'
import type { Roster } from '../format/roster.js'
import type { StepOptions } from '../format/values.js'

/** What lasts from one step to the next. */
export interface Session {
  readonly stage: Stage
  readonly journal: Journal
  readonly roster: Roster
  /** Each `apiVersion/kind` that a cluster has served or a step has defined, so is no typo. */
  readonly realKinds: Set<string>
  /** The faults so far, by the number of their step. */
  readonly fuses: Map<number, { readonly summary: string; readonly fuse: Fuse }>
  /** Set while the controllers wait for the steps that grant their account its rights. */
  awaitsRights?: boolean
  readonly notes: StepNote[]
}

export interface StepContext extends Session, StepOptions {
  readonly cluster: string
  /** Takes the step's fault, so that it can be named if it never fires. */
  readonly keepFuse?: (fuse: Fuse) => void
  /** Takes what a reader should know although the step passes. */
  readonly keepNote?: (message: string) => void
}

/** Why a step did not succeed. */
export interface Setback {
  readonly message: string
  readonly subject?: Subject
  readonly differences?: readonly Difference[]
  /** @internal */
  readonly strays?: readonly Stray[]
  /** Shown in place of the requests about the subject. */
  readonly requests?: readonly RequestRecord[]
}

export const COMMON_OPTIONS = ['name', 'cluster', 'namespace', 'afterRequests'] as const
export type CommonOption = (typeof COMMON_OPTIONS)[number]
export type VerbOption = Exclude<keyof StepOptions, CommonOption>

export interface Verb<A, O extends VerbOption = never> {
  readonly value: Codec<A>
  /** The options that it takes besides the common ones. */
  readonly options: readonly O[]
  /** The value in a few words, free of Secret values. */
  summary(value: A): string
  /** Objects to a step that the fleet's membership rules out. Asked before the run, and again in it. */
  admit?(value: A, roster: Roster, cluster: string): string | undefined
  play(value: A, context: StepContext): Play<Setback | undefined>
}

export function summarizeObjects(objects: readonly KubeObject[]): string {
  return objects.length > 2 ? `${objects.length} objects` : objects.map(describeRef).join(', ')
}

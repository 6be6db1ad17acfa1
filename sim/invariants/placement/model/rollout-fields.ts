import { durationMs } from '../../../../core/objects/duration.js'
import type { LabelSelector } from '../../../../core/objects/selectors.js'
import { isQualifiedName } from '../../../../core/objects/text/names.js'

export interface Stage {
  readonly name: string
  readonly clusterSelector?: LabelSelector
  readonly approval?: boolean
  readonly maxConcurrent?: number | string
  readonly soak?: string
}

export interface RolloutSpec {
  readonly rollout?: {
    readonly stages?: readonly Stage[]
    readonly approved?: Readonly<Record<string, number>>
    readonly deadline?: string
    readonly onFailure?: string
  }
  readonly suspend?: LabelSelector
  readonly pick?: { readonly count: number; readonly spreadBy?: string }
}

export interface Progress {
  readonly revision: number
  readonly state: string
  readonly stage?: string
  readonly message?: string
  readonly completeRevision?: number
  readonly passed?: readonly { readonly name: string; readonly revision: number }[]
  readonly given?: readonly { readonly revision: number; readonly members: readonly string[] }[]
  readonly soakingSince?: string
  readonly unavailable?: readonly { readonly since: string; readonly members: readonly string[] }[]
  readonly overridesFrom?: number
}

export interface Pick {
  readonly name: string
  readonly lostSince?: string
  readonly leaving?: boolean
}

export interface RolloutStatus {
  readonly rollout?: Progress
  readonly picks?: readonly Pick[]
}

/** What the CRD's schema lets through, and yet makes no sense. */
export function hasSoundRollout(
  { rollout, suspend, pick }: RolloutSpec,
  isValidSelector: (selector?: LabelSelector) => boolean,
): boolean {
  const { stages = [], approved = {}, deadline } = rollout ?? {}
  const names = new Set(stages.map(({ name }) => name))
  return (
    names.size === stages.length &&
    Object.keys(approved).every((name) => names.has(name)) &&
    (deadline === undefined || durationMs(deadline) > 0) &&
    [suspend, ...stages.map(({ clusterSelector }) => clusterSelector)].every((x) => isValidSelector(x)) &&
    (pick?.spreadBy === undefined || isQualifiedName(pick.spreadBy))
  )
}

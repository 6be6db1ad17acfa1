export interface StageForecast {
  /** Empty for the members that are in no stage, and come last. */
  readonly name: string
  readonly members: readonly string[]
  readonly soak?: string
  readonly maxConcurrent?: number
  /** Whether this revision may enter a stage that asks for approval. */
  readonly approval?: 'given' | 'needed'
}

/** In which order a placement's changes would come, and where none would. */
export interface Course {
  readonly stages?: readonly StageForecast[]
  /** The rollout goes no further until there is a new revision. */
  readonly stopped?: string
  readonly suspended?: readonly string[]
}

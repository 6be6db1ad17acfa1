/** One figure beside its baseline from the same run. */
export interface Figure {
  readonly work: string
  /** With its unit. */
  readonly measured: string
  readonly baseline?: string
  /** The ratio, or whatever the target is about. */
  readonly result: string
  readonly target?: string
  /** Absent for a figure that is only reported. */
  readonly met?: boolean
}

/** What each file in `lines/` exports as its default. It runs in a process of its own, on the built package. */
export type Line = () => Promise<readonly Figure[]>

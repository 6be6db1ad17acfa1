/** Whole seconds, as `metav1.Time` is written. */
export const formatTime = (epochMs: number): string => `${new Date(epochMs).toISOString().slice(0, 19)}Z`

/** Exactly six fractional digits, as `eventTime` and a Lease's times must have. */
export const formatMicroTime = (epochMs: number): string =>
  `${new Date(epochMs).toISOString().slice(0, 23)}000Z`

/** For the start of a wait, which must not end early because the stored time lost its fraction. */
export const formatTimeRoundedUp = (epochMs: number): string => formatTime(Math.ceil(epochMs / 1000) * 1000)

/** The first of these moments that is still to come; infinity if none is. */
export const nextMomentMs = (momentsMs: readonly number[], nowMs: number): number =>
  momentsMs.reduce((next, atMs) => (atMs > nowMs ? Math.min(next, atMs) : next), Infinity)

/** Whole seconds, as `metav1.Time` is written. */
export const formatTime = (epochMs: number): string => `${new Date(epochMs).toISOString().slice(0, 19)}Z`

/** Exactly six fractional digits, as `eventTime` and a Lease's times must have. */
export const formatMicroTime = (epochMs: number): string =>
  `${new Date(epochMs).toISOString().slice(0, 23)}000Z`

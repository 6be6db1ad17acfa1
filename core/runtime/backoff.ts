const MAX_BACKOFF_MS = 30_000

/** The wait after that many failures in a row. Most first failures are lost races, so they cost none. */
export const backoffMs = (failures: number, baseMs: number): number =>
  failures <= 1 ? 0 : Math.min(MAX_BACKOFF_MS, baseMs * 2 ** (failures - 2))

/** The wait after that many failures in a row: none for none, then `firstMs`, doubling up to `maxMs`. */
export const backoffMs = (failures: number, firstMs: number, maxMs = 30_000): number =>
  failures < 1 ? 0 : Math.min(maxMs, firstMs * 2 ** (failures - 1))

// Free of codecs, since the command line checks durations before it knows whether it needs them.

const UNITS_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 }
export const DURATION: RegExp = /^(?:\d{1,9}(?:\.\d+)?(?:ms|s|m|h)){1,4}$/
export const A_DURATION = 'a duration such as 500ms, 90s, 5m or 1h'

export function durationMs(written: string): number {
  let total = 0
  for (const [, amount, unit = ''] of written.matchAll(/([\d.]+)([a-z]+)/g)) {
    total += Number(amount) * (UNITS_MS[unit] ?? 0)
  }
  return Math.round(total)
}

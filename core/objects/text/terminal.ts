/** Control characters, line separators and the marks that reorder text on a screen. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu

const unicodeEscape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`

/** Makes a user's text safe to print as one line. */
export const escapeLine = (text: string): string =>
  text.replace(UNSAFE, (char) => (char === '\n' ? '\\n' : unicodeEscape(char)))

/** The same for text whose line breaks are meant. JSON stays valid JSON. */
export const escapeLines = (text: string): string => text.split('\n').map(escapeLine).join('\n')

/** `0.25s`, `5m1.5s`. */
export function formatDuration(durationMs: number): string {
  const totalMs = Math.round(durationMs)
  const [hours, minutes] = [Math.floor(totalMs / 3_600_000), Math.floor(totalMs / 60_000) % 60]
  const seconds = (totalMs % 60_000) / 1000
  return `${hours ? `${hours}h` : ''}${minutes ? `${minutes}m` : ''}${seconds || totalMs === 0 ? `${seconds}s` : ''}`
}

/** Lays rows out in columns; those from `firstRightAligned` on are aligned right. */
export function columns(rows: readonly (readonly string[])[], firstRightAligned = Infinity): string[] {
  const cells = rows.map((row) => row.map(escapeLine))
  const widths: number[] = []
  for (const row of cells) row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)))
  const pad = (cell: string, i: number): string =>
    cell[i < firstRightAligned ? 'padEnd' : 'padStart'](widths[i] ?? 0)
  return cells.map((row) => row.map(pad).join('  ').trimEnd())
}

import { escapeLines } from '../../../core/objects/text/terminal.js'
import { stringifyJson } from '../../../core/objects/json/json-text.js'

/** What a command uses of its process. */
export interface Io {
  readonly workingFolder: string
  readonly env: Readonly<Record<string, string | undefined>>
  /** Whether standard output is a terminal. */
  readonly isTerminal: boolean
  out(text: string): void
  err(text: string): void
}

export const EXIT = { passed: 0, failed: 1, badInput: 2 } as const

export function wantsColour({ env, isTerminal }: Io): boolean {
  if (env.NO_COLOR) return false
  return env.FORCE_COLOR ? !['0', 'false'].includes(env.FORCE_COLOR) : isTerminal && env.TERM !== 'dumb'
}

export const jsonText = (value: unknown): string => `${escapeLines(stringifyJson(value, 2))}\n`

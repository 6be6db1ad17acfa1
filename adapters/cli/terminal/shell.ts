import { escapeLine } from '../../../core/objects/text/terminal.js'
import type { ExecFlags } from './exec-flags.js'

const byteEscapes = (char: string): string =>
  Array.from(Buffer.from(char), (byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('')

/** One word of a command that can be pasted into a shell. */
export function shellQuote(word: string): string {
  if (/^[\w@%+:,./-]+$/.test(word)) return word
  if (escapeLine(word) === word) return `'${word.replaceAll("'", "'\\''")}'`
  return `$'${word.replace(/[^\w ./-]/gu, byteEscapes)}'`
}

/** The command that plays a scenario again, or without a file the demo. */
export function runCommand(
  file: string | undefined,
  flags: ExecFlags & {
    readonly seed?: number
    readonly controller?: readonly string[]
    readonly kubeconfig?: string
  },
): string {
  const words = ['npx', 'fleetwright', 'run']
  if (file !== undefined) words.push(file.startsWith('-') ? `./${file}` : file)
  if (flags.seed !== undefined) words.push('--seed', String(flags.seed))
  for (const module of flags.controller ?? []) words.push('--controller', module)
  if (flags.kubeconfig !== undefined) words.push('--kubeconfig', flags.kubeconfig)
  for (const name of ['exec', 'idle', 'patience'] as const) {
    const value = flags[name]
    if (value !== undefined) words.push(`--${name}`, value)
  }
  return words.map(shellQuote).join(' ')
}

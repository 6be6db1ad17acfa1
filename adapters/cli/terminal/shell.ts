import { escapeLine } from '../../../core/objects/text/terminal.js'

const byteEscapes = (char: string): string =>
  Array.from(Buffer.from(char), (byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('')

/** One word of a command that can be pasted into a shell. */
export function shellQuote(word: string): string {
  if (/^[\w@%+:,./-]+$/.test(word)) return word
  if (escapeLine(word) === word) return `'${word.replaceAll("'", "'\\''")}'`
  return `$'${word.replace(/[^\w ./-]/gu, byteEscapes)}'`
}

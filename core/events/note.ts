import { truncateUtf8 } from '../objects/text/utf8.js'

const MAX_NOTE_BYTES = 1024

/**
 * Makes any text a note that a server accepts: one trimmed line of well-formed Unicode, of at most
 * 1,024 bytes, ending in `...` where it was cut.
 */
export const eventNote = (text: string): string =>
  truncateUtf8(
    text
      .replace(/[\s\u0085]+/g, ' ')
      .trim()
      .toWellFormed(),
    MAX_NOTE_BYTES,
    '...',
  )

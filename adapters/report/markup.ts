import { escapeLines } from '../../core/objects/text/terminal.js'

/** Text as HTML or XML, in content or a quoted attribute. Control characters, which XML forbids, are spelt out. */
export const escapeMarkup = (text: string): string =>
  escapeLines(text.toWellFormed())
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`)

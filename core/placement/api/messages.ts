import { type Failure, renderError } from '../../objects/errors/render.js'
import { truncateUtf8, utf8Length } from '../../objects/text/utf8.js'

// A refusal has its cause first, and then in brackets what it is about, since it may have to be cut.

/** A message of this size reaches a Warning whole. */
export const NOTE_BYTES = 1024

export const countMembers = (count: number): string => `${count} member${count === 1 ? '' : 's'}`

export const about = (cause: string, subject: string): string => `${cause} (${subject})`

/** What servers put before a cause. The first group of a match names who refused, and is worth keeping. */
const PREAMBLES = [
  /^\S+ "(?:[^"\\]|\\.)*" is (?:invalid|forbidden): /,
  /^Operation cannot be fulfilled on \S+ "(?:[^"\\]|\\.)*": /,
  /^\S+ in version "[^"]*" cannot be handled as a \S+: /,
  /^failed to create typed patch object \([^)]*\): /,
  /^Internal error occurred: /,
  /^(admission webhook "[^"]*") denied the request: /,
  /^(ValidatingAdmissionPolicy '[^']*')(?: with binding '[^']*')? denied request: /,
  /^(failed calling webhook "[^"]*"): (?:failed to call webhook: )?(?:Post "[^"]*": )?/,
]

function causeAndSource(words: string): { readonly cause: string; readonly source?: string } {
  for (const preamble of PREAMBLES) {
    const match = preamble.exec(words)
    if (match && match[0].length < words.length)
      return { source: match[1], ...causeAndSource(words.slice(match[0].length)) }
  }
  return { cause: words }
}

/** Like `renderError`, with a server's own reason at the front. */
export function causeFirst(failure: Failure): string {
  if (!('status' in failure)) return renderError(failure)
  const { cause, source } = causeAndSource(failure.message)
  return about(source ? `${cause}; ${source}` : cause, `could not ${failure.request}`)
}

/** Keeps both ends, since long names often differ only in their last characters. */
function elided(text: string, maxBytes: number): string {
  if (utf8Length(text) <= maxBytes) return text
  const room = Math.max(0, maxBytes - 3)
  const end = Array.from(
    truncateUtf8(
      Array.from(text.slice(-room - 1))
        .reverse()
        .join(''),
      Math.floor(room / 4),
    ),
  )
  const tail = end.reverse().join('')
  return `${truncateUtf8(text, room - utf8Length(tail))}...${tail}`
}

const SUBJECT = / \(([^()]*)\)$/
/** A server quotes the value that it refuses, which may be a whole pod template, before it says why. */
const LONG_VALUE = /(Invalid value|Unsupported value): (?:"(?:[^"\\]|\\.){24,}"|[\w.*&]*[{[].*?[}\]])(?=: )/g
const LONG_WORD = /\S{65,}/g
const WORD_BYTES = 48
/** Enough of a message to fill the longest one, even if most of it is a quoted value. */
const READ_BYTES = 65_536

/** Whether a message is `about` this subject, even if `fitMessage` has left only the subject's ends. */
export function isAbout(message: string, subject: string): boolean {
  if (message.endsWith(about('', subject))) return true
  const [head = '', ...rest] = (SUBJECT.exec(message)?.[1] ?? '').split('...')
  // A dot of the name's own may touch the gap.
  return rest.length > 0 && subject.startsWith(head) && subject.endsWith(rest.join('...').replace(/^\./, ''))
}

/** Cuts a message to size. Quoted values and long names give way to the cause, and the subject keeps a part. */
export function fitMessage(message: string, maxBytes: number): string {
  const text = message.toWellFormed()
  if (utf8Length(text) <= maxBytes) return text
  const [bracket = '', subject] = SUBJECT.exec(text) ?? []
  const whole = text.slice(0, text.length - bracket.length)
  const cause = truncateUtf8(whole, READ_BYTES)
    .replace(LONG_VALUE, '$1')
    .replace(LONG_WORD, (word) => elided(word, WORD_BYTES))
  const subjectBytes = Math.max(Math.floor(maxBytes * 0.4), maxBytes - utf8Length(cause) - 3)
  const end = subject === undefined ? '' : ` (${elided(subject.replace(/^could not /, ''), subjectBytes)})`
  return truncateUtf8(truncateUtf8(cause, Math.max(0, maxBytes - utf8Length(end)), '...') + end, maxBytes)
}

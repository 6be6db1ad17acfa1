import * as E from 'fp-ts/lib/Either.js'
import { compareText } from '../../../../core/objects/json/fields.js'

interface FieldTerm {
  readonly field: string
  readonly value: string
  readonly wantsEqual: boolean
}

/** A term runs to the next comma that no backslash escapes. */
const TERM = /(?:\\.?|[^,\\])+/gs
const SPECIAL = /\\.?|=/gs

function objectionTo(value: string): string | undefined {
  const bad = value.match(SPECIAL)?.find((found) => !/^\\[\\,=]$/.test(found))
  if (bad === undefined) return undefined
  return `invalid field selector: ${bad === '=' ? 'unescaped character in value: 61' : `invalid escape sequence: ${bad}`}`
}

export function parseFieldSelector(selector: string): E.Either<string, readonly FieldTerm[]> {
  const terms: FieldTerm[] = []
  for (const term of [...(selector.match(TERM) ?? [])].sort(compareText)) {
    const operator = /!=|==|=/.exec(term)
    if (!operator) return E.left(`invalid selector: '${selector}'; can't understand '${term}'`)
    const field = term.slice(0, operator.index)
    const escaped = term.slice(operator.index + operator[0].length)
    const objection = objectionTo(escaped)
    if (objection) return E.left(objection)
    const value = escaped.replace(SPECIAL, (found) => found.slice(1))
    if (field || value) terms.push({ field, value, wantsEqual: operator[0] !== '!=' })
  }
  return E.right(terms)
}

/** The name that a field selector asks for, which a server reads as one key instead of a range. */
export function requiredName(selector: string): string | undefined {
  const terms = parseFieldSelector(selector)
  if (E.isLeft(terms)) return undefined
  return terms.right.find(({ field, wantsEqual }) => field === 'metadata.name' && wantsEqual)?.value
}

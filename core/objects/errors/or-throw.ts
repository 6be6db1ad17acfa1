import * as E from 'fp-ts/lib/Either.js'
import type { DecodeError } from '../codecs.js'
import { escapeLines } from '../text/terminal.js'
import { renderError } from './render.js'

/** Bad input from code is the caller's mistake. */
export function orThrow<A>(caller: string, result: E.Either<DecodeError, A>): A {
  if (E.isRight(result)) return result.right
  throw new TypeError(escapeLines(`${caller}: ${renderError(result.left)}`))
}

import * as E from 'fp-ts/lib/Either.js'
import { type Codec, refined, text } from '../../../core/objects/codecs.js'
import { isFields } from '../../../core/objects/json/fields.js'
import {
  compileLabelSelector,
  formatSelector,
  LabelSelector,
  parseLabelSelector,
  type Selector,
  type SelectorError,
} from '../../../core/objects/selectors.js'
import { byShape } from '../format/values.js'

type Written = string | LabelSelector

const compile = (written: Written): E.Either<SelectorError, Selector> =>
  typeof written === 'string' ? parseLabelSelector(written) : compileLabelSelector(written)

/** As kubectl's `-l` takes it, or as manifests write it. */
export const selector: Codec<Written> = refined(
  byShape<Written>('a label selector, as text or as a map', [text, LabelSelector], (input) =>
    typeof input === 'string' ? text : isFields(input) ? LabelSelector : undefined,
  ),
  (written) => {
    const compiled = compile(written)
    return E.isLeft(compiled) ? compiled.left.message : undefined
  },
)

export function selectorText(written: Written | undefined): string | undefined {
  if (written === undefined) return undefined
  const compiled = compile(written)
  if (E.isLeft(compiled)) throw new TypeError(`selectorText: written: ${compiled.left.message}`)
  return formatSelector(compiled.right)
}

import * as E from 'fp-ts/lib/Either.js'
import { type Codec, codec, listOf, refined } from './codecs.js'

/** Checks a user's objects by what `shapeOf` shows of each, and gives the very same objects back. */
export function namedList<A, Shape extends { readonly name: string }>(
  plural: string,
  shape: Codec<Shape>,
  shapeOf: (item: never) => unknown,
): Codec<readonly A[]> {
  const shapes = refined(listOf(shape), (items) => {
    const names = items.map(({ name }) => name)
    const repeated = names.find((name, index) => names.indexOf(name) < index)
    return repeated && `two ${plural} are named ${JSON.stringify(repeated)}`
  })
  return codec(`a list of ${plural}`, {}, (input, context) => {
    const result = shapes.validate(Array.isArray(input) ? (input as never[]).map(shapeOf) : input, context)
    return E.isLeft(result) ? result : E.right(input as readonly A[])
  })
}

import fc from 'fast-check'
import type { ScalarSchema, Schema } from '../../../sim/apiserver/schema/schema.js'

const joined = (...parts: fc.Arbitrary<string>[]) => fc.tuple(...parts).map((texts) => texts.join(''))
const pick = (...texts: string[]) => fc.constantFrom(...texts)
const digits = fc.string({
  unit: pick('0', '0', '0', '1', '2', '4', '5', '8', '9'),
  maxLength: 21,
  size: 'max',
})

/** Mostly quantities, in every notation, and some near misses. */
export const quantityTexts = joined(
  pick('', '', '', '-', '+', ' '),
  fc.oneof(digits, pick('', '1', '1000', '1024', '1536', '007')),
  fc.oneof(pick('', '', '.', '.5', '.500', '.953125'), joined(pick('.'), digits)),
  fc.oneof(
    pick(
      '',
      'n',
      'u',
      'm',
      'k',
      'M',
      'G',
      'T',
      'P',
      'E',
      'Ki',
      'Mi',
      'Gi',
      'Ti',
      'Pi',
      'Ei',
      'K',
      'e',
      ' ',
      '\n',
    ),
    joined(pick('e', 'E', 'e+', 'e-', 'e0'), fc.nat(30).map(String)),
  ),
)

export const timeTexts = joined(
  pick('2024-02-29', '2023-02-29', '2024-12-31', '1969-12-31', '0001-01-01', '2024-03-05', '2024-1-05'),
  pick('T00:00:00', 'T23:59:59', 'T5:04:05', 'T10:20:30', 'T24:00:00', 'T10:00:60', ' 10:00:00'),
  pick('', '', '.000000', '.123456', ',123456', '.5', '.123456789'),
  pick('Z', 'Z', 'Z', '-07:30', '-24:00', '-00:60', '-25:00', '+00:00', 'z', ''),
)

export const base64Texts = fc.oneof(
  fc.base64String({ maxLength: 8 }),
  fc.string({ unit: pick('A', 'b', '/', '+', '=', '\n', '-', ' '), maxLength: 8 }),
)

const scalars: Record<ScalarSchema['format'], fc.Arbitrary<unknown>> = {
  string: pick('', 'a', 'b\ud800'),
  bytes: pick('', 'YQ==', 'YR=='),
  boolean: fc.boolean(),
  int32: fc.constantFrom(0, 1, 2 ** 31 - 1),
  int64: fc.constantFrom(0, 1, 2 ** 40),
  number: fc.constantFrom(0, 1.5),
  intOrString: fc.constantFrom(0, 1, '', 'a'),
  quantity: fc.constantFrom(0, 1.5, '0.0001', '1024Mi'),
  time: pick('2024-02-29T10:00:00Z', '2024-02-29T10:00:00.5+02:00'),
  microTime: pick('2024-02-29T10:00:00.000001+02:00'),
}

const misfits = fc.constantFrom<unknown>('text', 1.5, 2 ** 31, true, [], [{}], {}, { unheardOf: 1 })

/** Values of a schema, rich in zeros, nulls and unknown fields. With `withMisfits`, some have the wrong type. */
export function valuesOf(schema: Schema, withMisfits: boolean, depth = 5): fc.Arbitrary<unknown> {
  return fc.oneof(
    { weight: 40, arbitrary: fittingValues(schema, withMisfits, depth) },
    { weight: 4, arbitrary: fc.constant(null) },
    { weight: withMisfits ? 1 : 0, arbitrary: misfits },
  )
}

function fittingValues(schema: Schema, withMisfits: boolean, depth: number): fc.Arbitrary<unknown> {
  if (schema.type === 'scalar') return scalars[schema.format]
  if (schema.type === 'any' || depth === 0) return fc.constant(schema.type === 'list' ? [] : {})
  const inner = (part: Schema) => valuesOf(part, withMisfits, depth - 1)
  if (schema.type === 'list') return fc.array(inner(schema.items), { maxLength: 2 })
  if (schema.values) return fc.dictionary(pick('b', 'a', 'constructor'), inner(schema.values), { maxKeys: 2 })
  const fields = [...schema.fields].map(([name, field]) => [name, inner(field.schema)] as const)
  const entry = fc.oneof(
    ...[...fields, ['unheardOf', misfits] as const].map(([name, values]) =>
      fc.tuple(fc.constant(name), values),
    ),
  )
  return fc.array(entry, { maxLength: 6 }).map(Object.fromEntries)
}

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { decodeProtobuf } from '../../../adapters/server/bodies/protobuf.js'
import { Refusal } from '../../../sim/apiserver/contract/refusal.js'

function varint(value: bigint): number[] {
  const low = Number(value & 127n)
  return value < 128n ? [low] : [low | 128, ...varint(value >> 7n)]
}
const delimited = (number: number, bytes: readonly number[] | Buffer) => [
  ...varint(BigInt(number * 8 + 2)),
  ...varint(BigInt(bytes.length)),
  ...bytes,
]
const envelope = (apiVersion: string, kind: string, body: readonly number[]) =>
  Buffer.from([
    ...Buffer.from('k8s\0'),
    ...delimited(1, [...delimited(1, Buffer.from(apiVersion)), ...delimited(2, Buffer.from(kind))]),
    ...delimited(2, body),
  ])

test('any names and data arrive as they were sent', () => {
  const text = fc.string({ unit: 'grapheme' })
  const keys = fc.oneof(text, fc.constantFrom('__proto__', 'constructor'))
  fc.assert(
    fc.property(text, fc.array(fc.tuple(keys, text), { minLength: 1 }), (name, entries) => {
      const data = entries.flatMap((entry) =>
        delimited(
          2,
          entry.flatMap((part, index) => delimited(index + 1, Buffer.from(part))),
        ),
      )
      const body = [...delimited(1, delimited(1, Buffer.from(name))), ...data]
      expect(decodeProtobuf(envelope('v1', 'ConfigMap', body))).toEqual({
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: { name },
        data: Object.fromEntries(entries),
      })
    }),
  )
})

test('any message, whole or cut, is decoded or refused as a bad request', () => {
  const number = fc.integer({ min: 1, max: 9 })
  const { message } = fc.letrec((tie) => ({
    message: fc.array(tie('field'), { maxLength: 3 }).map((fields) => fields.flat()),
    field: fc.oneof(
      { maxDepth: 5 },
      fc.tuple(number, fc.bigInt(0n, 2n ** 66n)).map(([at, value]) => [at * 8, ...varint(value)]),
      fc.tuple(number, fc.uint8Array({ maxLength: 9 })).map(([at, bytes]) => delimited(at, [...bytes])),
      { weight: 4, arbitrary: fc.tuple(number, tie('message')).map(([at, bytes]) => delimited(at, bytes)) },
    ),
  }))
  const kind = fc.constantFrom(
    ['v1', 'Pod'],
    ['v1', 'Service'],
    ['events.k8s.io/v1', 'Event'],
    ['apps/v1', 'ControllerRevision'],
    ['apiextensions.k8s.io/v1', 'CustomResourceDefinition'],
  )
  fc.assert(
    fc.property(kind, message, fc.constantFrom(0, 0, 0, 1, 5), ([apiVersion, kind], body, cut) => {
      let outcome
      try {
        outcome = decodeProtobuf(envelope(apiVersion, kind, body.slice(0, body.length - cut))).kind
      } catch (thrown) {
        outcome = thrown instanceof Refusal ? thrown.response.status : thrown
      }
      expect([kind, 400]).toContain(outcome)
    }),
    { numRuns: 2000 },
  )
})

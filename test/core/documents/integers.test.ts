import { expect, test } from 'vitest'
import { parseDocuments } from '../../../core/documents/documents.js'
import { orThrow } from '../../../core/objects/errors/or-throw.js'
import { stringifyJson } from '../../../core/objects/json/json-text.js'

const read = (text: string, duplicateKeys: 'last' | 'refuse' = 'last') =>
  stringifyJson(orThrow('read', parseDocuments({ file: 'a.yaml', text }, { duplicateKeys }))[0].value)

// As kube-apiserver 1.34 reads them, with kubectl's YAML library.
test.each([
  ['1234567890123456789', '1234567890123456789'],
  ['+1_234_567_890_123_456_789', '1234567890123456789'],
  ['0x112210F47DE98115', '1234567890123456789'],
  ['0o104420417217572300425', '1234567890123456789'],
  ['0104420417217572300425', '1234567890123456789'],
  [`0b${'1'.repeat(63)}`, '9223372036854775807'],
  ['-0x8000000000000000', '-9223372036854775808'],
  ['-0x8000000000000001', '"-0x8000000000000001"'],
  ['+0x8000000000000000', '"+0x8000000000000000"'],
  ['0xffffffffffffffff', '18446744073709552000'],
  ['0x10000000000000000', '"0x10000000000000000"'],
  ['02000000000000000000000', '2e+21'],
  ['01234567890123456789', '1234567890123456800'],
  ['1234567890123456789.0', '1234567890123456800'],
  ['!!float 1234567890123456789', '1234567890123456800'],
  ['{ 1234567890123456789: a }', '{"1234567890123456789":"a"}'],
])('reads %s as %s in each style', (written, json) => {
  const expected = `{"a":${json}}`
  expect([read(`a: ${written}\n`), read(`{ a: ${written} }`), read(`a: ${written}\n`, 'refuse')]).toEqual([
    expected,
    expected,
    expected,
  ])
  expect(read(expected)).toBe(expected)
})

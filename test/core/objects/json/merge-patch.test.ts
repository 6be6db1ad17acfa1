import fc from 'fast-check'
import { expect, test } from 'vitest'
import { deepFreeze } from '../../../../core/objects/json/fields.js'
import { mergePatch } from '../../../../core/objects/json/merge-patch.js'

test.each([
  ['{"a":{"b":1,"c":2}}', '{"a":{"b":null,"d":3}}', '{"a":{"c":2,"d":3}}'],
  ['{"a":[1,2]}', '{"a":[null]}', '{"a":[null]}'],
  ['{"a":null}', '{"b":{"c":null}}', '{"a":null,"b":{}}'],
  ['{}', '{"l":[{"a":null,"b":1},null]}', '{"l":[{"b":1},null]}'],
  ['[1]', '{"a":1}', '{"a":1}'],
  ['{"a":1}', 'null', 'null'],
  ['{}', '{"__proto__":{"a":1},"constructor":{"b":2}}', '{"__proto__":{"a":1},"constructor":{"b":2}}'],
])('%s patched with %s is %s', (target, patch, expected) => {
  expect(JSON.stringify(mergePatch(deepFreeze(JSON.parse(target)), deepFreeze(JSON.parse(patch))))).toBe(
    expected,
  )
})

test('a patch applied twice does what it does once', () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.jsonValue(), (target, patch) => {
      const once = deepFreeze(mergePatch(deepFreeze(target), deepFreeze(patch)))
      expect(JSON.stringify(mergePatch(once, patch))).toBe(JSON.stringify(once))
    }),
  )
})

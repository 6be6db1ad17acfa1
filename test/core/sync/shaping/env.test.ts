import fc from 'fast-check'
import { expect, test } from 'vitest'
import { deepFreeze } from '../../../../core/objects/json/fields.js'
import { withoutRepeatedNames } from '../../../../core/sync/shaping/env.js'

/** What the kubelet makes of a list, read one character at a time. `C` also comes from `envFrom`. */
function environment(env) {
  const values = new Map([['C', 'inherited']])
  for (const { name, value = '', valueFrom } of env) {
    let text = ''
    for (let at = 0; at < value.length; at++) {
      const end = value.startsWith('$(', at) ? value.indexOf(')', at) : -1
      if (value.startsWith('$$', at)) text += value[at++]
      else if (end < 0) text += value[at]
      else {
        text += values.get(value.slice(at + 2, end)) ?? value.slice(at, end + 1)
        at = end
      }
    }
    values.set(name, valueFrom ? `secret $(A) ${valueFrom.key}` : text)
  }
  return ['A', 'B', 'C'].map((name) => values.get(name))
}

const name = fc.constantFrom('A', 'B', 'C')
const value = fc
  .array(fc.constantFrom('$(A)', '$(B)', '$(C)', '$$', '$', '(', ')', 'A', 'x'), { maxLength: 4 })
  .map((pieces) => pieces.join(''))
const entry = fc.oneof(
  { weight: 4, arbitrary: fc.record({ name, value }, { requiredKeys: ['name'] }) },
  fc.record({ name, valueFrom: fc.record({ key: fc.nat(9) }) }),
)

test('any list gives each name once, and the same environment', () => {
  fc.assert(
    fc.property(fc.array(entry, { maxLength: 7, size: 'max' }), (env) => {
      const result = withoutRepeatedNames(deepFreeze(env))
      expect(new Set(result.map((each) => each.name)).size).toBe(result.length)
      expect(environment(result)).toEqual(environment(env))
      expect(withoutRepeatedNames(result)).toBe(result)
    }),
    { numRuns: 3000 },
  )
})

test('an earlier entry gets another name only if it is needed and its value is unknown', () => {
  const secret = { name: 'A', valueFrom: { key: 1 } }
  expect(withoutRepeatedNames([secret, { name: 'A', value: 'x' }])).toEqual([{ name: 'A', value: 'x' }])
  expect(withoutRepeatedNames([secret, { name: 'A', value: '$(A)x' }])).toEqual([
    { ...secret, name: 'A_EARLIER_0' },
    { name: 'A', value: '$(A_EARLIER_0)x' },
  ])
})

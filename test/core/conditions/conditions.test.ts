import fc from 'fast-check'
import { expect, test } from 'vitest'
import { type Condition, setCondition } from '../../../core/conditions/condition.js'
import { diffConditions } from '../../../core/conditions/diff.js'
import { type ConditionEventOptions, conditionEvents, phaseEvents } from '../../../core/conditions/events.js'
import { deepFreeze } from '../../../core/objects/json/fields.js'

const TYPES = ['Ready', 'Synced', '__proto__', 'constructor']
const condition = fc.record({
  type: fc.constantFrom(...TYPES),
  status: fc.constantFrom('True', 'False', 'Unknown'),
  reason: fc.constantFrom('', 'A', 'é'.repeat(100)),
  message: fc.constantFrom('', 'a\nb', '😀'.repeat(300)),
})
const conditions = fc.uniqueArray(condition, { selector: ({ type }) => type }).map(deepFreeze)

test('a diff holds exactly the types whose presence, status or reason differs, in any order', () => {
  fc.assert(
    fc.property(conditions, conditions, (before, after) => {
      const expected = TYPES.map((type) => ({
        type,
        before: before.find((entry) => entry.type === type),
        after: after.find((entry) => entry.type === type),
      })).filter((x) => x.before?.status !== x.after?.status || x.before?.reason !== x.after?.reason)
      expect(diffConditions(before, after)).toEqual(expected)
      expect(diffConditions(before.toReversed(), after.toReversed())).toEqual(expected)
      const reworded = before.map((entry) => ({ ...entry, message: 'new', lastTransitionTime: 'later' }))
      expect(diffConditions(before, reworded)).toEqual([])
    }),
  )
})

test('any event is within the limits of a server', () => {
  fc.assert(
    fc.property(conditions, conditions, (before, after) => {
      for (const { reason, note } of conditionEvents(deepFreeze(diffConditions(before, after)))) {
        expect(reason).not.toBe('')
        expect(Buffer.byteLength(reason)).toBeLessThanOrEqual(128)
        expect(Buffer.byteLength(note)).toBeLessThanOrEqual(1024)
      }
    }),
  )
})

const ready = (status: string, reason: string) =>
  status === 'unset' ? [] : [{ type: 'Ready', status, reason, message: 'raw\n text' } as Condition]
const warning = [{ type: 'Warning', reason: 'New', note: 'raw text' }]
const recovery = [{ type: 'Normal', reason: 'New', note: 'Ready condition recovered' }]

test.each([
  ['unset', 'False', {}, warning],
  ['True', 'False', {}, warning],
  ['Unknown', 'False', {}, warning],
  ['False', 'False', {}, warning],
  ['False', 'True', {}, recovery],
  ['unset', 'True', {}, []],
  ['Unknown', 'True', {}, []],
  ['True', 'True', {}, []],
  ['False', 'Unknown', {}, []],
  ['False', 'unset', {}, []],
  ['False', 'True', { badWhenTrue: ['Ready'] }, warning],
  ['True', 'False', { badWhenTrue: ['Ready'] }, recovery],
  ['unset', 'False', { badWhenTrue: ['Ready'] }, []],
  ['True', 'False', { badWhenTrue: ['Other'] }, warning],
  ['True', 'Unknown', { unknownIsBad: true }, warning],
  ['Unknown', 'True', { unknownIsBad: true }, recovery],
  ['unset', 'True', { unknownIsBad: true }, []],
  ['True', 'False', { summary: 'see status' }, [{ ...warning[0], note: 'see status' }]],
  ['True', 'False', { summary: ({ type }) => `${type} failed` }, [{ ...warning[0], note: 'Ready failed' }]],
  ['False', 'True', { summary: 'see status' }, recovery],
] as [string, string, ConditionEventOptions, unknown][])(
  '%s to %s with %j',
  (from, to, options, expected) => {
    expect(conditionEvents(diffConditions(ready(from, 'Old'), ready(to, 'New')), options)).toEqual(expected)
  },
)

test('only a new phase is an event', () => {
  expect(phaseEvents('Pending', 'Running')).toMatchObject([{ type: 'Normal', reason: 'PhaseChange' }])
  expect(phaseEvents('Running', 'Running')).toEqual([])
})

test('setting a condition moves its time only with its status, and touches no other', () => {
  fc.assert(
    fc.property(conditions, condition, condition, (others, first, next) => {
      const second = deepFreeze({ ...next, type: first.type })
      const once = deepFreeze(setCondition(others, deepFreeze(first), 0))
      const twice = setCondition(once, second, 61_000)
      const lastTransitionTime = `1970-01-01T00:${first.status === second.status ? '00:00' : '01:01'}Z`
      expect(twice.filter(({ type }) => type === first.type)).toEqual([{ ...second, lastTransitionTime }])
      expect(twice.filter(({ type }) => type !== first.type)).toEqual(
        others.filter(({ type }) => type !== first.type),
      )
      expect(setCondition(twice, second, 999_000)).toBe(twice)
    }),
  )
})

test('a message is cut to what a server stores', () => {
  const [stored] = setCondition([], { type: 'Ready', status: 'False', message: 'a'.repeat(40_000) }, 0)
  expect(stored?.message).toBe(`${'a'.repeat(32_765)}...`)
})

test('a condition without a type comes last, and leaves the others in order', () => {
  const after = [{ type: 'Z' }, {}, { type: 'A' }].map((each) => ({ ...each, status: 'True' }))
  expect(diffConditions([], after).map(({ type }) => type)).toEqual(['A', 'Z', undefined])
})

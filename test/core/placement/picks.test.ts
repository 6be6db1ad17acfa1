import fc from 'fast-check'
import { expect, test } from 'vitest'
import { deepFreeze } from '../../../core/objects/json/fields.js'
import { choose } from '../../../core/placement/which-members/picks.js'

const fleets = fc
  .array(fc.constantFrom('a', 'b', 'c', undefined), { maxLength: 9, size: 'max' })
  .map((regions) =>
    deepFreeze(
      regions.map((region, index) => ({
        member: { name: `m${index}`, labels: region ? { region } : {}, reachable: true },
        closure: undefined,
        suspended: false,
        holds: false,
      })),
    ),
  )

const pick = (count, candidates, previous?, key = 'web') =>
  deepFreeze(choose({ count, spreadBy: 'region' }, candidates, previous, { key, nowMs: 0 }))
const namesOf = (choices) => choices.map(({ name }) => name).sort()

function expectEven(choices, candidates) {
  const names = namesOf(choices)
  const picksIn = (region) =>
    candidates.filter(({ member }) => member.labels.region === region && names.includes(member.name)).length
  const most = Math.max(...candidates.map(({ member }) => picksIn(member.labels.region)))
  for (const { member } of candidates.filter(({ member }) => !names.includes(member.name)))
    expect(picksIn(member.labels.region)).toBeGreaterThanOrEqual(most - 1)
}

test('a choice is as even as the fleet allows, in any order, and stands when it is made again', () => {
  fc.assert(
    fc.property(fleets, fc.nat(10), (candidates, count) => {
      const choices = pick(count, candidates)
      expect(choices).toHaveLength(Math.min(count, candidates.length))
      expectEven(choices, candidates)
      expect(pick(count, candidates.toReversed())).toEqual(choices)
      expect(pick(count, candidates, choices, 'another key')).toEqual(choices)
    }),
  )
})

test('a new count only adds or only drops, and stays even', () => {
  fc.assert(
    fc.property(fleets, fc.nat(10), fc.nat(10), (candidates, first, second) => {
      const before = pick(first, candidates)
      const after = pick(second, candidates, before)
      const [fewer, more] = first < second ? [before, after] : [after, before]
      expect(namesOf(more)).toEqual(expect.arrayContaining(namesOf(fewer)))
      expectEven(after, candidates)
    }),
  )
})

test('placements of different objects do not all choose one member', () => {
  const candidates = ['eu', 'us', 'asia'].map((name) => ({ member: { name, labels: {}, reachable: true } }))
  const chosen = Array.from({ length: 60 }, (_, key) => pick(1, candidates, undefined, `${key}`)[0].name)
  for (const { member } of candidates)
    expect(chosen.filter((name) => name === member.name).length).toBeGreaterThan(10)
})

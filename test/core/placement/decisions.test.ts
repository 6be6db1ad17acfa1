import fc from 'fast-check'
import { expect, test } from 'vitest'
import { identityOf } from '../../../core/objects/object.js'
import { cases, decide, made } from './pure-pass.js'

const summary = ({ decisions }) =>
  decisions
    .map(({ goal, writes, obstacles }) => ({
      member: goal.member.name,
      writes: writes.map(({ type, object }) => ({ type, object })),
      obstacles,
    }))
    .sort((left, right) => (left.member < right.member ? -1 : 1))

test('the decisions change nothing that they are given, and give the same answer twice', () => {
  fc.assert(
    fc.property(cases, (given) => {
      const before = JSON.stringify(given)
      expect(decide(given).status).toEqual(decide(given).status)
      expect(JSON.stringify(given)).toBe(before)
    }),
  )
})

test('the order of members, resources and observed objects does not matter', () => {
  fc.assert(
    fc.property(cases, (given) => {
      const reversed = {
        ...given,
        revisions: given.revisions.map((each) => ({ ...each, resources: each.resources.toReversed() })),
        members: given.members.map((each) => ({ ...each, held: each.held.toReversed() })).reverse(),
      }
      expect(summary(decide(reversed))).toEqual(summary(decide(given)))
    }),
  )
})

test('deciding again after the writes gives none, and then the same status', () => {
  fc.assert(
    fc.property(cases, (given) => {
      const once = made(given, decide(given))
      const again = decide(once)
      expect(again.decisions.flatMap(({ writes }) => writes)).toEqual([])
      expect(decide(made(once, again)).status).toEqual(again.status)
    }),
  )
})

test('each member ends with the objects of its own revision, and keeps what is not ours', () => {
  fc.assert(
    fc.property(cases, (given) => {
      const after = made(given, decide(given))
      for (const [index, { name, labels, reachable, runs, held }] of given.members.entries()) {
        const now = after.members[index].held
        if (!reachable) expect(now).toEqual(held)
        if (!reachable) continue
        const isOurs = ({ metadata }) => metadata.annotations?.['fleetwright.dev/placed-by'] !== undefined
        const wanted = labels.env === 'prod' ? given.revisions[runs].resources : []
        const adopted = (object) =>
          given.spec.whenExists === 'Adopt' && wanted.map(identityOf).includes(identityOf(object))
        const foreign = held.filter((object) => !isOurs(object) && !adopted(object))
        const content = (object) => `${identityOf(object)} ${object.data?.value}`
        const free = wanted.filter((object) => !foreign.map(identityOf).includes(identityOf(object)))
        expect(now.filter(isOurs).map(content).sort(), name).toEqual(free.map(content).sort())
        expect(now.filter((object) => !isOurs(object))).toEqual(foreign)
      }
    }),
  )
})

test("without the hub's word, nothing is deleted", () => {
  let held = 0
  fc.assert(
    fc.property(cases, (given) => {
      const { decisions } = decide(given, { hubAnswers: false })
      expect(decisions.flatMap(({ writes }) => writes).filter(({ type }) => type === 'delete')).toEqual([])
      held += decisions.filter(({ atStake }) => atStake.leaving.length > 0).length
    }),
  )
  expect(held).toBeGreaterThan(0)
})

test('divided replicas add up to the count on the hub', () => {
  const whole = cases.filter(({ members }) => members.some(({ labels }) => labels.env === 'prod'))
  fc.assert(
    fc.property(whole, (any) => {
      const members = any.members.map((each) => ({ ...each, reachable: true, runs: 1, held: [] }))
      const given = { ...any, members, spec: { ...any.spec, replicas: { mode: 'Divide' } } }
      const total = (objects) => objects.reduce((sum, { spec }) => sum + (spec?.replicas ?? 0), 0)
      const placed = made(given, decide(given)).members.flatMap(({ held }) => held)
      expect(total(placed)).toBe(total(given.revisions[1].resources))
    }),
  )
})

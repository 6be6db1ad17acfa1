import fc from 'fast-check'
import { expect, test } from 'vitest'
import { deepFreeze } from '../../../core/objects/json/fields.js'
import { policyOf } from '../../../core/placement/api/policy.js'
import { advanceRollout } from '../../../core/placement/which-revision/advance.js'
import { currentProgress, turnsIn } from '../../../core/placement/which-revision/progress.js'
import { stagesOf } from '../../../core/placement/which-revision/stages.js'

const MINUTE_MS = 60_000

const ring = (name) => ({ matchLabels: { ring: name } })
const policyWith = (rollout) => deepFreeze(policyOf({ spec: { resourceSelectors: [], rollout } }).right)
const membersIn = (rings) =>
  deepFreeze(rings.map((name, index) => ({ name: `m${index}`, labels: { ring: name }, reachable: true })))

test('a stage without a selector takes what no stage selects, wherever it stands', () => {
  const stages = [{ name: 'most' }, { name: 'vital', clusterSelector: ring('vital') }, { name: 'none' }]
  const sorted = stagesOf(policyWith({ stages }), membersIn(['vital', 'other']))
  expect(sorted.map(({ members }) => members.map(({ name }) => name))).toEqual([['m1'], ['m0'], []])
})

const stage = fc.record({ maxConcurrent: fc.integer({ min: 1, max: 3 }), soakMinutes: fc.nat(3) })
/** Each member is in ring 0, 1 or 2, and takes so many minutes to become available. */
const fleet = fc.array(fc.tuple(fc.nat(2), fc.nat(4)), { maxLength: 8, size: 'max' })

test('members that all come up get their turns in order, within the limits, and the rollout completes', () => {
  fc.assert(
    fc.property(fc.tuple(stage, stage), fleet, (written, given) => {
      const policy = policyWith({
        stages: written.map(({ maxConcurrent, soakMinutes }, index) => ({
          name: `s${index}`,
          clusterSelector: ring(`${index}`),
          maxConcurrent,
          soak: `${soakMinutes}m`,
        })),
      })
      const spec = policy.spec.rollout
      const members = membersIn(given.map(([index]) => `${index}`))
      const stages = deepFreeze(stagesOf(policy, members))
      const upAt = new Map<string, number>()
      let rollout
      for (let minute = 0; minute < 80 && rollout?.state !== 'Complete'; minute++) {
        const isUp = (name) => (upAt.get(name) ?? Infinity) <= minute
        const healthOf = (name) =>
          isUp(name) ? { state: 'available' } : { state: 'unavailable', why: 'down' }
        const current = deepFreeze(
          currentProgress(spec, { rollout }, { revision: 0, isPinned: false }, stages),
        )
        rollout = advanceRollout(current, {
          spec,
          stages,
          healthOf,
          suspended: new Set(),
          nowMs: minute * MINUTE_MS,
        })
        for (const [position, [index, minutes]] of given.entries()) {
          const { name } = members[position]
          if (!turnsIn(rollout).has(name) || upAt.has(name)) continue
          for (const [other, [earlier]] of given.entries()) {
            if (earlier < index)
              expect(upAt.get(`m${other}`)! + written[earlier].soakMinutes).toBeLessThanOrEqual(minute)
          }
          upAt.set(name, minute + 1 + minutes)
          const busy = members.filter(
            (x) => x.labels.ring === `${index}` && upAt.has(x.name) && !isUp(x.name),
          )
          expect(busy.length).toBeLessThanOrEqual(written[index]?.maxConcurrent ?? Infinity)
        }
      }
      expect([rollout.state, upAt.size]).toEqual(['Complete', members.length])
    }),
  )
})

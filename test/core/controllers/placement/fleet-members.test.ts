import { expect, test } from 'vitest'
import { VERSION_READ } from '../../../../core/programs/wire.js'
import { placementController } from '../../../../core/controllers/placement/controller.js'
import { openSession, setUp } from '../../../../sim/scenario/session.js'
import { createSimulation } from '../../../../sim/world/simulation.js'

const FLEET_MEMBER = { apiVersion: 'fleetwright.dev/v1alpha1', kind: 'FleetMember' }
const names = Array.from({ length: 15 }, (_, index) => `member-${index}`)

function startFleet() {
  const clusters = ['hub', ...names].map((name) => ({ name }))
  const { stage, run } = createSimulation({ clusters, controllers: [placementController], seed: 1 })
  run(setUp(openSession(stage)))
  const asked = new Set()
  stage.observe(({ request, cluster }) => request === VERSION_READ && asked.add(cluster))
  const statuses = () => {
    const { items } = run(stage.request('hub', { verb: 'list', ...FLEET_MEMBER })).body
    return new Map(items.map(({ metadata, status }) => [metadata.name, status]))
  }
  return { stage, run, asked, statuses }
}

test('a change concerns only its own member', () => {
  const { stage, run, asked, statuses } = startFleet()
  stage.join({ name: 'late' })
  stage.relabel('member-7', { tier: 'gold' })
  stage.leave('member-12')
  run(stage.request('hub', { verb: 'delete', ...FLEET_MEMBER, name: 'member-3' }))
  run(stage.wait(5000))
  expect(asked).toEqual(new Set(['late']))
  expect(new Set(statuses().keys())).toEqual(
    new Set(['late', ...names.filter((name) => name !== 'member-12')]),
  )
  expect(statuses().get('member-7').labels).toEqual({ tier: 'gold' })
  expect(statuses().get('member-3').reachable).toBe(true)
})

test('changes elsewhere put off neither the finding of an outage nor the round that asks for versions', () => {
  const { stage, run, asked, statuses } = startFleet()
  const relabelFor = (turns, stepMs) => {
    for (const turn of turns) {
      stage.relabel('member-7', { turn })
      run(stage.wait(stepMs))
    }
  }
  stage.inject({ type: 'partition', cluster: 'member-5' })
  relabelFor('abc', 21_000)
  expect([statuses().get('member-5').reachable, asked.size]).toEqual([false, 0])
  relabelFor('defg', 135_000)
  expect(asked).toEqual(new Set(names.filter((name) => name !== 'member-5')))
})

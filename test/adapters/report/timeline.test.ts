import { expect, test } from 'vitest'
import { Timeline } from '../../../adapters/report/page/timeline.js'

function write(timeline, atMs, actor, body) {
  const request = { verb: 'update', apiVersion: body.apiVersion, kind: body.kind, name: body.metadata.name }
  timeline.observe({ type: 'request', atMs, actor, cluster: 'hub', request, response: { status: 200, body } })
}
const placement = (status, metadata = {}) => ({
  apiVersion: 'fleetwright.dev/v1alpha1',
  kind: 'ClusterPlacement',
  metadata: { name: 'web', ...metadata },
  status,
})

test("a long run keeps its steps, and Kubernetes' writes crowd out no others", () => {
  const timeline = new Timeline(['hub'])
  const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a' } }
  timeline.observe({ type: 'step', atMs: 0, number: 1, verb: 'wait', summary: 'wait 1h' })
  for (let i = 0; i < 5_003; i++) write(timeline, i, 'controllers', pod)
  for (let i = 0; i < 12_000; i++) write(timeline, 6_000 + i, 'system', pod)
  const marks = timeline.marks()
  expect([marks[0], marks[1], marks[5_001]]).toMatchObject([{ step: 1 }, { atMs: 3 }, { atMs: 16_000 }])
  expect(timeline.omitted).toEqual({ others: 3, bySystem: 10_000 })
})

test('a revision lasts until the status tells of another, or the placement goes', () => {
  const timeline = new Timeline(['hub'])
  const rollout = { revision: 1, stage: 'canary', state: 'Soaking' }
  const eu = (state, revision) => [{ name: 'eu', state, revision }]
  write(timeline, 1, 'controllers', placement({ clusters: eu('Progressing') }))
  write(timeline, 2, 'controllers', placement({ clusters: eu('Synced', 0) }))
  write(timeline, 3, 'controllers', placement({ clusters: eu('Progressing', 0) }))
  write(timeline, 4, 'controllers', placement({ clusters: eu('Synced', 1), rollout }))
  write(
    timeline,
    5,
    'controllers',
    placement({ clusters: eu('Synced', 1), rollout }, { deletionTimestamp: 'now' }),
  )
  expect(timeline.revisions.placements.get('ClusterPlacement web')).toEqual({
    timesMs: [2, 4, 5],
    rollout: [{ from: 1, standing: rollout }, { from: 2 }],
    members: new Map([
      ['eu', [{ from: 0, standing: { revision: 0 } }, { from: 1, standing: { revision: 1 } }, { from: 2 }]],
    ]),
  })
})

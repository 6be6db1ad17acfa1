import { expect, test } from 'vitest'
import { config, placement, world } from './world.js'

test('a member that has waited for its turn gets its first copies without reading each', () => {
  const { fleet, faults, writes, synced } = world(['hub', 'eu', 'us'])
  const reads: string[] = []
  faults.refuse = ({ verb, kind }, cluster, live) => {
    if (verb === 'get' && kind === 'ConfigMap' && live && cluster !== 'hub') reads.push(cluster)
    return false
  }
  fleet.apply([config('a'), placement({ rollout: { stages: [{ name: 'all', maxConcurrent: 1 }] } })])
  synced()
  expect(writes.filter((write) => !write.startsWith('hub'))).toHaveLength(2)
  expect(reads).toEqual([])
})

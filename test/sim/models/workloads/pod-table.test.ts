import fc from 'fast-check'
import { expect, test } from 'vitest'
import { firstToDelete, inDeletionOrder } from '../../../../sim/models/pods/deletion-order.js'
import { PodTable } from '../../../../sim/models/pods/pod-table.js'

const change = fc
  .tuple(
    fc.constantFrom(...'abcdefgh'),
    fc.constantFrom('gone', '', 'n1', 'n2', 'n3'),
    fc.boolean(),
    fc.nat(2),
  )
  .map(([name, nodeName, runs, second]) => [
    name,
    nodeName === 'gone'
      ? undefined
      : {
          metadata: { name, creationTimestamp: `2030-01-01T00:00:0${second}Z` },
          spec: { nodeName },
          status: { phase: runs ? 'Running' : 'Pending' },
        },
  ])

test('views and the choice of pods to delete follow every change', () => {
  fc.assert(
    fc.property(fc.array(change, { maxLength: 30, size: 'max' }), (changes) => {
      const [table, held] = [new PodTable([]), new Map()]
      const runs = ({ status }) => status.phase === 'Running'
      for (const [name, pod] of changes) {
        table.set(name, pod)
        held.set(name, pod)
        const pods = [...held.keys()].sort().flatMap((each) => held.get(each) ?? [])
        expect(table.view('running', runs)).toEqual(pods.filter(runs))
        expect(firstToDelete(table, 2)).toEqual(inDeletionOrder(pods).slice(0, 2))
      }
    }),
    { seed: 1, numRuns: 50 },
  )
})

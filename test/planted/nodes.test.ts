import { fuzz } from 'fleetwright/fuzz'
import { expect, test } from 'vitest'
import { describePlanted } from './harness.js'
import { controllers, generators, invariants } from './nodes-fuzz.js'

const inAllocator = (from, to) => ({ file: 'core/controllers/pod-cidrs/controller.ts', from, to })

test('the node controllers keep their invariants under generated faults', () => {
  const { findings } = fuzz({ controllers, generators, invariants, runs: 50 })
  expect(findings.map(({ message, yaml }) => `${message}\n${yaml}`)).toEqual([])
})

describePlanted(`export * as options from './test/planted/nodes-fuzz.ts'`, [
  {
    name: 'a CIDR reused after a lost answer',
    invariants: ['cidrs-never-overlap'],
    // The blocks of a write that failed count as free from then on, which is wrong only if it landed.
    replacements: [
      inAllocator('failures: new Map(),', 'failures: new Map(), released: new Set(),'),
      inAllocator(
        'if (E.isRight(result)) return\n',
        `if (E.isRight(result)) return void ledger.released.delete(uidOf(node))
        ledger.released.add(uidOf(node))\n`,
      ),
      inAllocator(
        'yield* list(NODE, { cluster, live: true })',
        `(yield* list(NODE, { cluster, live: true }))
          .filter((node) => !(node.spec?.podCIDRs && ledger.released.has(uidOf(node))))`,
      ),
    ],
  },
])

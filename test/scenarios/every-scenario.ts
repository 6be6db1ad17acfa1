import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { runScenarioFile } from '../../adapters/index.js'
import { explainFailure } from '../../sim/scenario/results/explain.js'

const folder = import.meta.dirname
const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((x) => /\.ya?ml$/.test(x))

const ERRORS = {
  'network/gateway-outage.yaml': ['cluster twin gets no writes: it is the same cluster as the hub "hub"'],
  'scheduling/rebalance-with-nobody-to-answer.yaml': [
    'cluster ap gets no writes: it is the same cluster as the hub "hub"',
  ],
  'rollouts/second-name-goes-last.yaml': [
    'cluster eu gets no writes: it is the same cluster as the hub "hub"',
  ],
  'rollouts/only-second-names-are-left.yaml': ['us', 'lab'].map(
    (name) => `cluster ${name} gets no writes: it is the same cluster as the hub "hub"`,
  ),
  'rollouts/second-name-joins-and-is-picked.yaml': [
    'cluster ap gets no writes: it is the same cluster as the hub "hub"',
  ],
  'rollouts/drained-second-name-returns.yaml': [
    'cluster eu gets no writes: it is the same cluster as the hub "hub"',
  ],
  'network/moved-address.yaml': ['cluster eu gets no writes: it is the same cluster as member "us"'],
}

export function describeScenarios(seeds: number[]) {
  describe.each(files.sort())('%s', (file) => {
    test.each(seeds)('passes on seed %i', (seed) => {
      const { failure, errors, unfiredFaults } = runScenarioFile(join(folder, file), { seed })
      if (failure) expect.fail(explainFailure(failure).join('\n'))
      expect(errors.map(({ message }) => message)).toEqual(ERRORS[file] ?? [])
      expect(unfiredFaults).toEqual([])
    })
  })
}

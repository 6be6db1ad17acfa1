import { expect, test } from 'vitest'
import { rolloutGenerators } from '../../../sim/fuzz/histories/placement/all/rollout-generators.js'
import { fuzz } from '../../../sim/fuzz/index.js'
import { describeRecorded } from '../harness.js'
import { rolloutBugs } from './rollout-bugs.js'
import { ROLLOUT_SUBJECT } from './subject.js'

describeRecorded(ROLLOUT_SUBJECT, rolloutBugs)

test('a short campaign on the real controller is clean, and reaches every feature', () => {
  const { findings, branches } = fuzz({ generators: rolloutGenerators, runs: 120, seed: 1 })
  expect(findings.map(({ yaml }) => yaml)).toEqual([])
  expect(Object.keys(branches).filter((branch) => branches[branch] === 0)).toEqual([])
})

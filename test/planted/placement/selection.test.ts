import { expect, test } from 'vitest'
import { selectionGenerators } from '../../../sim/fuzz/histories/placement/selection/generators.js'
import { fuzz } from '../../../sim/fuzz/index.js'
import { describeRecorded } from '../harness.js'
import { selectionBugs } from './selection-bugs.js'
import { SELECTION_SUBJECT } from './subject.js'

describeRecorded(SELECTION_SUBJECT, selectionBugs)

test('a short campaign on the real controller is clean, and reaches every feature', () => {
  const { findings, branches } = fuzz({ generators: selectionGenerators, runs: 60, seed: 1 })
  expect(findings.map(({ yaml }) => yaml)).toEqual([])
  expect(Object.values(branches).filter((count) => count > 0)).toHaveLength(3)
})

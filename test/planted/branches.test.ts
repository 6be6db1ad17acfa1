import { expect, test } from 'vitest'
import { fuzz } from '../../sim/fuzz/index.js'
import { placementGenerators } from '../../sim/fuzz/histories/placement/stories/generators.js'

test('a short campaign on the real controller is clean, and reaches every marked branch and feature', () => {
  const { findings, branches } = fuzz({ generators: placementGenerators, runs: 160, seed: 1 })
  expect(findings.map(({ yaml }) => yaml)).toEqual([])
  expect(Object.keys(branches).length).toBeGreaterThanOrEqual(8)
  expect(Object.keys(branches).filter((branch) => branches[branch] === 0)).toEqual([])
})

import { fuzz } from 'fleetwright/fuzz'
import { runScenarioFile } from 'fleetwright/node'
import { expect, it } from 'vitest'
import { controllers, generators, invariants } from './machine-fuzz.js'

it('keeps its invariants under generated faults', () => {
  const { findings } = fuzz({ controllers, generators, invariants, runs: 50 })
  expect(findings.map(({ message, yaml }) => `${message}\n${yaml}`)).toEqual([])
})

it.each(['stale-alarms', 'namesake'])('passes %s, a scenario that fuzzing found', (name) => {
  const file = `${import.meta.dirname}/machine-${name}.yaml`
  expect(runScenarioFile(file, { controllers, invariants }).failure).toBeUndefined()
})

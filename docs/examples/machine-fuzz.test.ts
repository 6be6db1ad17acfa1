import { fuzz } from 'fleetwright/fuzz'
import { runScenarioFile } from 'fleetwright/node'
import { expect, it } from 'vitest'
import { controllers, generators, invariants } from './machine-fuzz.js'

it('keeps its invariants under generated faults', () => {
  const { findings } = fuzz({ controllers, generators, invariants, runs: 100 })
  expect(findings.map(({ message, yaml }) => `${message}\n${yaml}`)).toEqual([])
})

it('passes a scenario that fuzzing once found', () => {
  const file = `${import.meta.dirname}/machine-stale-alarms.yaml`
  expect(runScenarioFile(file, { controllers, invariants }).failure).toBeUndefined()
})

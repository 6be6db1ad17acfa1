import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { runScenarioFile } from '../../adapters/index.js'
import { explainFailure } from '../../sim/scenario/results/explain.js'

const folder = import.meta.dirname
const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((x) => /\.ya?ml$/.test(x))

describe.each(files.sort())('%s', (file) => {
  test.each([1, 2, 3])('passes on seed %i', (seed) => {
    const { failure, errors, unfiredFaults } = runScenarioFile(join(folder, file), { seed })
    if (failure) expect.fail(explainFailure(failure).join('\n'))
    expect({ errors, unfiredFaults }).toEqual({ errors: [], unfiredFaults: [] })
  })
})

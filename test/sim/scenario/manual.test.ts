import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import * as core from 'fleetwright'
import * as sim from 'fleetwright/sim'
import { createJiti } from 'jiti'
import { expect, test } from 'vitest'
import { stepOptionCodecs } from '../../../sim/scenario/format/values.js'
import { verbNames } from '../../../sim/scenario/verbs/table.js'

const page = readFileSync(new URL('../../../docs/scenarios.md', import.meta.url), 'utf8')
const example = (language: string) => page.split(`\`\`\`${language}\n`)[1]!.split('```')[0]!

test("the manual's scenario passes", () => {
  expect(sim.runScenario(example('yaml')).failure).toBeUndefined()
})

test("the manual's test passes", () => {
  const bodies: (() => void)[] = []
  const vitest = { test: (_: string, body: () => void) => bodies.push(body) }
  const virtualModules = { fleetwright: core, 'fleetwright/sim': sim, vitest }
  createJiti(import.meta.url, { virtualModules, fsCache: false }).evalModule(example('ts'), {
    filename: resolve('example.ts'),
  })
  expect(bodies).toHaveLength(1)
  expect(bodies[0]).not.toThrow()
})

test('the manual has a row for each verb and option', () => {
  for (const key of [...verbNames, ...Object.keys(stepOptionCodecs)]) expect(page).toContain(`\n| \`${key}\``)
})

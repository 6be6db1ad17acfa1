import fc from 'fast-check'
import * as E from 'fp-ts/lib/Either.js'
import { expect, test } from 'vitest'
import { campaignOf } from '../../../sim/fuzz/fuzz.js'
import { scenarioYaml } from '../../../sim/fuzz/scenario-yaml.js'
import { loadScenario, parseScenario } from '../../../sim/scenario/load.js'
import { loadOptionsOf } from '../../../sim/scenario/run.js'
import { orThrow } from '../../../core/objects/errors/or-throw.js'

function expectRoundTrip(scenario) {
  const options = loadOptionsOf({})
  const read = parseScenario({ file: 'saved', text: scenarioYaml(scenario) }, options)
  expect(E.map(({ scenario }) => scenario)(read)).toEqual(
    E.right(orThrow('load', loadScenario(scenario, options)).scenario),
  )
}

test('a generated history is read back as it was', () => {
  const campaign = campaignOf({ seed: 5 })
  for (let index = 0; index < 30; index++) expectRoundTrip(campaign.history(index))
})

test('any text is read back as it was', () => {
  const lookalikes = [
    'on',
    'n',
    '~',
    '',
    '0o7',
    '010',
    '1e3',
    '1_0',
    '1:30',
    '2001-01-01',
    '<<',
    '=',
    ' a\n',
    'a: b',
  ]
  const text = fc.oneof(fc.constantFrom(...lookalikes), fc.string(), fc.string({ unit: 'binary' }))
  const expectKept = (key, value) =>
    expectRoundTrip({
      version: 1,
      name: 'story',
      clusters: [{ name: 'hub' }],
      steps: [
        { apply: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' }, data: { [key]: value } } },
      ],
    })
  for (const each of lookalikes) expectKept(each, each)
  fc.assert(fc.property(text, text, expectKept))
})

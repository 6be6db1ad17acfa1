import * as E from 'fp-ts/lib/Either.js'
import { describe, expect, test } from 'vitest'
import { renderProblem } from '../../../core/objects/errors/render.js'
import { parseScenario } from '../../../sim/scenario/load.js'
import { durationMs } from '../../../core/objects/duration.js'

const parse = (text: string) =>
  parseScenario(
    { file: 's.yaml', text },
    {
      controllerNames: ['placement'],
      readFiles: (file) =>
        file === 'bad.yaml' ? E.right([{ file, text: '\nkind: [' }]) : E.left(`no ${file}`),
    },
  )
const problems = (text: string) => {
  const result = parse(text)
  return E.isLeft(result) ? result.left.problems.map(renderProblem) : []
}
const head = 'version: 1\nname: story\nclusters: [{ name: hub }, { name: eu }]\nsteps:\n'
const pod = 'apiVersion: v1, kind: Pod'

describe('loading a scenario', () => {
  test('all problems come together, each with its place and the nearest name', () => {
    const steps = ['expcet: {}', '{ cluster: ue, wait: 5 }', 'apply: [gone.yaml, bad.yaml]']
    expect(
      problems(`controllers: [placment]\n${head}${steps.map((step) => `  - ${step}\n`).join('')}`),
    ).toEqual([
      's.yaml:1:15: controllers[0]: unknown controller "placment"; did you mean "placement"?',
      's.yaml:6:5: steps[0].expcet: unknown key "expcet"; did you mean "expect"?',
      's.yaml:7:7: steps[1].cluster: unknown cluster "ue"; did you mean "eu"?',
      's.yaml:7:20: steps[1].wait: expected a duration such as 500ms, 90s, 5m or 1h, found "5"',
      's.yaml:8:13: steps[2].apply[0]: no gone.yaml',
      expect.stringMatching(/^bad.yaml:2:\d+: not valid YAML/),
    ])
  })

  test.each([
    ['{ name: idle }', 'a step needs a verb'],
    ['{ wait: 1s, leave: eu }', 'has wait and leave'],
    ['{ wait: 1s, wait: 2s }', 'the key "wait" is repeated'],
    ['{ wait: 1s, within: 1s }', 'within: does not go with wait'],
    ['{ wait: 1s, optional: true }', 'optional: does not go with wait'],
    ['{ expect: [] }', 'the list is empty'],
    ['{ apply: }', 'expected an object or a path, found null'],
    ['{ leave: hub }', 'the hub cannot leave'],
    ['{ join: { name: eu } }', 'already in the fleet'],
    [`{ expectAbsent: { ${pod}, metadata: { name: a, namspace: b } } }`, 'did you mean "namespace"?'],
    [`{ expectAbsent: { ${pod}, metadata: { name: a }, cluster: eu } }`, 'belongs to the step'],
    [`{ expectCount: { ${pod}, count: 0, labelSelector: "a in" } }`, 'expectCount.labelSelector'],
    ['5', 'expected a step'],
  ])('%s is refused', (step, message) => {
    expect(problems(`${head}  - ${step}`)).toEqual([expect.stringContaining(message)])
  })

  test('a cluster can be named once it has joined, or by an optional step', () => {
    const [join, relabel] = ['  - join: { name: us }\n', '  - cluster: us\n    relabel: {}\n']
    expect(problems(head + join + relabel)).toEqual([])
    expect(problems(head + relabel + join)).toEqual([expect.stringContaining('unknown cluster "us"')])
    expect(problems(`${head}${relabel}    optional: true`)).toEqual([])
  })

  test('a later version is refused by name, and its new keys are not listed', () => {
    expect(problems('version: 2\nnovelty: 1')).toEqual([expect.stringMatching(/^s.yaml:1:1: .*version 2/)])
  })

  test('an empty file, a second scenario and a manifest are told apart', () => {
    expect(problems('# nothing')).toEqual([expect.stringContaining('is empty')])
    expect(problems(`${head}  []\n---\n${head}  []`)).toEqual(['s.yaml:7:1: a file holds one scenario only'])
    expect(problems('apiVersion: v1\nkind: Pod')).toEqual([
      expect.stringContaining('a manifest, not a scenario'),
    ])
  })

  test("names and labels are the text that was typed, while objects are read kubectl's way", () => {
    const text = `{ version: 1, name: 404, clusters: [{ name: no, labels: { on: 1.10 } }],
      steps: [{ cluster: no, patch: { ${pod}, metadata: { name: a }, spec: { on: no } } }] }`
    expect(parse(text)).toMatchObject({
      right: {
        scenario: {
          name: '404',
          clusters: [{ name: 'no', labels: { on: '1.10' } }],
          steps: [{ cluster: 'no', patch: { spec: { true: false } } }],
        },
      },
    })
  })

  test('durations', () => {
    expect(['500ms', '90s', '5m', '1h', '1m30s', '0.5s'].map(durationMs)).toEqual([
      500, 9e4, 3e5, 36e5, 9e4, 500,
    ])
  })
})

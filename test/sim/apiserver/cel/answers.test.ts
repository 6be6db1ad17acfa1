import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { createApiServer } from '../../../../sim/apiserver/server.js'
import { seededRandom } from '../../../../sim/world/random.js'
import { type Answer, ask } from './ask.js'
import { unmodelled } from './expressions.js'

const lines = readFileSync(new URL('fixtures/answers.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
const real: Record<string, Answer> = Object.fromEntries(lines.map((line) => JSON.parse(line)))

const server = createApiServer({ now: () => 0, random: seededRandom(1) })
const simulated = await ask({
  send: async (request) => server.handle(request),
  install: async (body) =>
    server.handle({ apiVersion: body.apiVersion, kind: body.kind, verb: 'create', body }),
})

/** A value must agree in full. A failure may go on in the words of Go's libraries, so only its start counts. */
function comparable(answer: Answer | undefined) {
  if (typeof answer !== 'object' || !answer.result?.endsWith('rule: ')) return answer
  return {
    cost: answer.cost,
    failure: /^\W*\w+\W+\w+/.exec(answer.result.replace("got 'types.I", "got 'i"))?.[0],
  }
}

test('every expression has a recorded answer', () => {
  expect(Object.keys(simulated)).toEqual(Object.keys(real))
})

test.each(Object.keys(real).filter((each) => !unmodelled.includes(each)))(
  'answers like kube-apiserver: %s',
  (expression) => {
    expect(comparable(simulated[expression])).toEqual(comparable(real[expression]))
  },
)

test.each(unmodelled)('is accepted, as kube-apiserver accepts it: %s', (expression) => {
  expect([real[expression], simulated[expression]]).not.toContain('refused')
})

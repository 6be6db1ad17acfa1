import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { createApiServer } from '../../../../sim/apiserver/server.js'
import { seededRandom } from '../../../../sim/world/random.js'
import { play } from './play.js'

const real = JSON.parse(readFileSync(new URL('fixtures/answers.json', import.meta.url), 'utf8'))
const server = createApiServer({ now: () => 0, random: seededRandom(1) })
const simulated = await play(
  async (request) => server.handle(request),
  async () => {},
)

test('every case has a recorded answer', () => {
  expect(Object.keys(simulated)).toEqual(Object.keys(real))
})

test.each(Object.keys(real))('answers like kube-apiserver: %s', (title) => {
  expect(simulated[title]).toEqual(real[title])
})

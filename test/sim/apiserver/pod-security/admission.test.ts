import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { startServer } from '../server-under-test.js'
import { cases, simulatedVerdicts } from './cases.js'

const simulated = simulatedVerdicts(cases)

test.each(Object.keys(cases))('%s are judged as kube-apiserver 1.34 was recorded to judge them', (topic) => {
  const recorded = readFileSync(new URL(`fixtures/${topic}.jsonl`, import.meta.url), 'utf8')
  expect(simulated[topic]).toEqual(recorded.trim().split('\n'))
})

test('a server without the plugin takes any label and any pod', () => {
  const { server } = startServer({ disabledPlugins: ['PodSecurity'] })
  const requests = [...cases.standards, cases.labels[0], cases.versions.at(-4)]
  expect(requests.map((request) => server.handle(request).status)).toEqual(requests.map(() => 201))
})

import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { cases, mixedPods, simulatedVerdicts, verdictOf } from '../../sim/apiserver/pod-security/cases.js'
import { type RawClient, rawClient } from '../servers/http-client.js'
import { type RealServers, startRealServers } from '../servers/real-servers.js'

let real: RealServers
let client: RawClient

beforeAll(async () => {
  real = await startRealServers(['hub'])
  client = rawClient(real.servers[0])
})

afterAll(async () => {
  client?.close()
  await real?.stop()
})

async function realVerdict({ verb, apiVersion, kind, namespace, name, subresource, ...request }) {
  const path = [
    apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`,
    ...[namespace && `namespaces/${namespace}`, `${kind.toLowerCase()}s`, name, subresource].filter(Boolean),
  ].join('/')
  const patchType = request.patchType === 'strategic' ? 'strategic-merge' : 'merge'
  const [method, contentType] =
    verb === 'create' ? ['POST'] : ['PATCH', `application/${patchType}-patch+json`]
  const ask = async () => {
    const query = request.dryRun ? '?dryRun=All' : ''
    const answer = await client.request(method, path + query, { body: request.body, contentType })
    expect(answer.status).not.toBe(request.lagsBehind)
    return verdictOf({
      ...answer,
      warnings: answer.warnings.map((text) => JSON.parse(text.slice('299 - '.length))),
    })
  }
  return request.lagsBehind ? vi.waitFor(ask, 30_000) : ask()
}

async function realVerdicts(requests) {
  const verdicts = []
  for (const request of requests) verdicts.push(await realVerdict(request))
  return verdicts
}

// `vitest --update` records them again.
test.each(Object.keys(cases))('the recorded verdicts on %s are the real ones', async (topic) => {
  const lines = (await realVerdicts(cases[topic])).map((verdict) => `${verdict}\n`)
  await expect(lines.join('')).toMatchFileSnapshot(`../../sim/apiserver/pod-security/fixtures/${topic}.jsonl`)
})

test('1,000 generated pods get the real verdicts', async () => {
  const pods = mixedPods(2, 1000)
  const verdicts = await realVerdicts(pods)
  expect(simulatedVerdicts({ standards: cases.standards, pods }).pods).toEqual(verdicts)
  expect(verdicts.filter((verdict) => verdict.includes('violates')).length).toBeGreaterThan(500)
})

import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { request } from 'node:https'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { afterAll, expect, it, onTestFinished } from 'vitest'
import { readManifests } from '../../adapters/index.js'
import { placementCrds, stringifyJson } from '../../core/index.js'
import { startProcess } from '../adapters/operator/start-process.js'
import { main } from '../../adapters/cli/program.js'
import { expectIntegerAnswers, expectProtobufInteger, type Send } from '../adapters/server/integer-answers.js'
import { startRealServers } from './servers/real-servers.js'

const real = await startRealServers(['hub', 'eu'])
afterAll(() => real.stop())

const [hub, eu] = real.servers.map(({ url, token, caFile }): Send => async (method, path, body, more) => {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...more }
  const [answer] = await once(
    request(url + path, { method, headers, ca: readFileSync(caFile) }).end(body),
    'response',
  )
  return `${answer.statusCode} ${await text(answer)}`
})

it('a real server gives the answers that are expected of serve', async () => {
  await expectIntegerAnswers(hub)
  await expectProtobufInteger(hub)
})

it('every digit goes from a file to the hub, into a plan and on to a member', async () => {
  const CRDS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions'
  const TOPICS = '/apis/example.com/v1/namespaces/default/topics'
  const eventually = (read: () => Promise<string>) => expect.poll(read, { timeout: 60_000, interval: 200 })
  const post = (path: string, object: object) =>
    eventually(() => hub('POST', path, stringifyJson(object))).toMatch(/^201/)
  const [crd, topic] = readManifests('test/sim/integers/topic.yaml')
  for (const each of [crd, ...placementCrds]) await post(CRDS, each)
  await eu('POST', CRDS, stringifyJson(crd))
  await post(TOPICS, topic)
  await post('/apis/fleetwright.dev/v1alpha1/namespaces/default/placements', {
    apiVersion: 'fleetwright.dev/v1alpha1',
    kind: 'Placement',
    metadata: { name: 'topics' },
    spec: { resourceSelectors: [{ apiVersion: 'example.com/v1', kind: 'Topic' }] },
  })
  const workingFolder = dirname(real.kubeconfig)
  const config = join(workingFolder, 'fleet.yaml')
  const fleet = {
    hub: { context: 'hub' },
    members: [{ context: 'eu' }],
    lease: { namespace: 'default' },
    listen: '127.0.0.1:0',
  }
  writeFileSync(config, JSON.stringify({ version: 1, kubeconfig: real.kubeconfig, ...fleet }))
  async function plan(...flags: string[]) {
    let output = ''
    const print = (line: string) => void (output += line)
    await main(['plan', '--config', config, ...flags], {
      workingFolder,
      env: {},
      isTerminal: false,
      out: print,
      err: print,
    })
    return output
  }
  const setChannel = (digits: string) =>
    hub('PATCH', `${TOPICS}/orders`, `{"spec":{"channel":${digits}}}`, {
      'content-type': 'application/merge-patch+json',
    })
  const onMember = (channel: string) =>
    eventually(() => eu('GET', `${TOPICS}/orders`)).toContain(
      `"spec":{"channel":${channel},"retentionMs":9223372036854775807}`,
    )

  const operator = startProcess('--config', config)
  onTestFinished(() => void operator.end('SIGKILL'))
  await onMember('1234567890123456789')
  await setChannel('1234567890123456788')
  await onMember('1234567890123456788')
  await operator.end('SIGTERM')

  expect(await plan()).not.toContain('spec.')
  await setChannel('1234567890123456787')
  expect(await plan()).toMatch(/- spec.channel: 1234567890123456788\s+\+ spec.channel: 1234567890123456787/)
  expect(await plan('--json')).toMatch(/"before": 1234567890123456788,\s+"after": 1234567890123456787/)
})

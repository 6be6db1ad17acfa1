import { beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { admissionStories } from './admission-stories.js'
import { conversionStories } from './conversion-stories.js'
import { sideBySide } from './side-by-side.js'
import { install, respond, script } from './webhooks.js'

const both = sideBySide(respond)
const MAPS = '/api/v1/namespaces/default/configmaps'

beforeEach(() => void (script.answers = {}))

test('neither offers the flag for which envtest probes', () => {
  for (const { apiServer } of [both.real, both.standIn])
    expect(apiServer.help).not.toMatch(/^\s*--insecure-port\b/m)
  expect(both.standIn.apiServer.errors).not.toContain('warning')
})

test('Services get their addresses from the range of the flag', async () => {
  const services = '/api/v1/namespaces/default/services'
  const steps = await both.compare(async (send) => {
    await send('GET', `${services}/kubernetes`, undefined, { shape: ({ body }) => body.spec.clusterIP })
    for (const clusterIP of ['10.0.0.77', '10.96.0.77'])
      await send(
        'POST',
        services,
        { metadata: { name: `s${clusterIP.length}` }, spec: { clusterIP, ports: [{ port: 80 }] } },
        { shape: ({ status }) => status },
      )
  })
  expect(steps).toEqual(['10.0.0.1', 201, 422])
})

test('an orphan can be made, a namespace starts to terminate, and no role is aggregated', async () => {
  const owner = { apiVersion: 'v1', kind: 'Secret', name: 'none', uid: 'none' }
  await both.compare(async (send) => {
    await send('POST', MAPS, { metadata: { name: 'orphan', ownerReferences: [owner] } })
    await send('POST', '/api/v1/namespaces', { metadata: { name: 'leaving' } })
    await send('DELETE', '/api/v1/namespaces/leaving')
    await send('POST', '/api/v1/namespaces/leaving/configmaps', { metadata: { name: 'late' } })
    await send('GET', '/apis/rbac.authorization.k8s.io/v1/clusterroles/view', undefined, {
      shape: ({ body }) => body.rules,
    })
  })
})

test('a client certificate names its user and groups, if the authority of the flag signed it', async () => {
  const users = [
    both.credentials.users.user('clerk', 'a', 'b'),
    both.strangers.user('stranger', 'system:masters'),
  ]
  const steps = await both.compare(async (send, { clientOf }) => {
    for (const client of users.map(clientOf)) {
      await send('POST', '/apis/authentication.k8s.io/v1/selfsubjectreviews', {}, { client })
      await send('GET', MAPS, undefined, { client })
    }
  })
  expect(steps.map(({ status }) => status)).toEqual([201, 403, 401, 401])
})

describe('with webhooks', () => {
  beforeAll(async () => {
    for (const side of [both.real, both.standIn]) await install(both, side)
  })
  admissionStories(both)
  conversionStories(both)
})

test('by the end, nothing has been collected', async () => {
  const steps = await both.compare(async (send) => {
    for (const path of [`${MAPS}/orphan`, '/api/v1/namespaces/leaving']) await send('GET', path)
  })
  expect(steps.map(({ status }) => status)).toEqual([200, 200])
})

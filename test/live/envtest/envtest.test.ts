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

describe('with webhooks', () => {
  beforeAll(async () => {
    for (const side of [both.real, both.standIn]) await install(both, side)
  })
  admissionStories(both)
  conversionStories(both)
})

import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { expect } from 'vitest'
import { rawClient } from './http-client.js'
import type { RealServer } from './real-servers.js'

const WEBHOOKS = '/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations'

/** Keeps every create of one ConfigMap waiting in admission. Gives the function that fails those and ends it. */
export async function holdConfigMapCreate(server: RealServer, name: string): Promise<() => Promise<void>> {
  // The server's own certificate is good for any port of 127.0.0.1.
  const cert = readFileSync(server.caFile)
  const key = readFileSync(server.caFile.replace(/crt$/, 'key'))
  let inForce = false
  const webhook = createServer({ cert, key }, (request) => void (inForce || request.destroy()))
  await once(webhook.listen(0, '127.0.0.1').unref(), 'listening')
  const url = `https://127.0.0.1:${(webhook.address() as AddressInfo).port}`
  const hook = {
    name: 'hold.example.com',
    clientConfig: { url, caBundle: cert.toString('base64') },
    rules: [{ apiGroups: [''], apiVersions: ['v1'], resources: ['configmaps'], operations: ['CREATE'] }],
    matchConditions: [{ name: 'named', expression: `object.metadata.name == ${JSON.stringify(name)}` }],
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
  }
  const client = rawClient(server)
  const body = { metadata: { name: 'hold' }, webhooks: [hook] }
  expect(await client.request('POST', WEBHOOKS, { body })).toMatchObject({ status: 201 })
  const probe = () =>
    client.request('POST', '/api/v1/namespaces/default/configmaps?dryRun=All', {
      body: { metadata: { name } },
    })
  const untilProbeGets = (status: number) => expect.poll(probe, { timeout: 60_000 }).toMatchObject({ status })
  await untilProbeGets(500)
  inForce = true
  return async () => {
    webhook.close().closeAllConnections()
    await client.request('DELETE', `${WEBHOOKS}/hold`)
    await untilProbeGets(201)
    client.close()
  }
}

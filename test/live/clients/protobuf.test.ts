import { readFileSync } from 'node:fs'
import { get } from 'node:https'
import { buffer } from 'node:stream/consumers'
import { afterAll, expect, it } from 'vitest'
import { decodeProtobuf } from '../../../adapters/server/bodies/protobuf.js'
import { builtInKinds } from '../../../sim/apiserver/schema/built-in.js'
import { decodeTyped } from '../../../sim/apiserver/schema/decode.js'
import { deployment, widgetDefinition } from '../../adapters/server/samples.js'
import { rawClient } from '../servers/http-client.js'
import { startRealServers } from '../servers/real-servers.js'

const { servers, stop } = await startRealServers(['real'])
const { url, token, caFile } = servers[0]!
const client = rawClient(servers[0]!)
afterAll(() => stop().then(client.close))

const protobufAt = (path) =>
  new Promise<Buffer>((resolve, reject) => {
    const headers = { authorization: `Bearer ${token}`, accept: 'application/vnd.kubernetes.protobuf' }
    get(url + path, { headers, ca: readFileSync(caFile) }, (response) => resolve(buffer(response))).on(
      'error',
      reject,
    )
  })

const probed = deployment('web', [
  {
    name: 'web',
    image: 'web:1',
    readinessProbe: { httpGet: { port: 'http' } },
    envFrom: [{ configMapRef: { name: 'settings', optional: false } }],
    resources: { limits: { cpu: '500m' } },
  },
])

it.each([
  ['/apis/apps/v1/namespaces/default/deployments', probed],
  [
    '/apis/coordination.k8s.io/v1/namespaces/default/leases',
    { metadata: { name: 'a' }, spec: { renewTime: '2030-01-01T00:00:00.012345Z' } },
  ],
  ['/apis/apiextensions.k8s.io/v1/customresourcedefinitions', widgetDefinition],
])("reads the real server's protobuf of %s as its JSON", async (path, body) => {
  const itemPath = `${path}/${body.metadata.name}`
  expect((await client.request('POST', path, { body })).status).toBe(201)
  // Polled, because the server goes on to write a CRD's status.
  await expect
    .poll(
      async () => {
        const decoded = decodeProtobuf(await protobufAt(itemPath))
        const kind = builtInKinds.find(({ kind }) => kind === decoded.kind)!
        expect(decodeTyped(kind.schema(), decoded).value).toEqual(
          (await client.request('GET', itemPath)).body,
        )
        return decoded.kind
      },
      { timeout: 10_000 },
    )
    .toBe((body as { kind?: string }).kind ?? 'Lease')
})

// Rewrites fixtures/answers.json from the fresh, disposable API server that KUBECONFIG names:
//   npx tsx test/sim/apiserver/crd/record-answers.ts
import { KubeConfig } from '@kubernetes/client-node'
import { writeFileSync } from 'node:fs'
import { type RequestOptions, request } from 'node:https'
import { json } from 'node:stream/consumers'
import { setTimeout } from 'node:timers/promises'
import { type Send, play } from './play.js'

const config = new KubeConfig()
if (!process.env.KUBECONFIG) throw new Error('set KUBECONFIG to a disposable server')
config.loadFromFile(process.env.KUBECONFIG)
const server = new URL(config.getCurrentCluster()!.server)
if (server.hostname !== '127.0.0.1') throw new Error(`${server.host} is not on loopback`)
const credentials: RequestOptions = {}
await config.applyToHTTPSOptions(credentials)

const PATCH_TYPES: Record<string, string> = {
  apply: 'application/apply-patch+yaml',
  merge: 'application/merge-patch+json',
}

const send: Send = ({ apiVersion, kind, name, subresource, verb, patchType = '', dryRun, body }) => {
  const path = ['/apis', apiVersion, `${kind.toLowerCase()}s`, name, subresource].filter(Boolean).join('/')
  const url = new URL(`${path}?fieldManager=test${dryRun ? '&dryRun=All' : ''}`, server)
  const headers = { ...credentials.headers, 'content-type': PATCH_TYPES[patchType] ?? 'application/json' }
  const method = verb === 'create' ? 'POST' : verb.toUpperCase()
  return new Promise((resolve, reject) =>
    request(url, { ...credentials, method, headers }, (response) =>
      json(response).then((answer) => resolve({ status: response.statusCode!, body: answer }), reject),
    )
      .on('error', reject)
      .end(JSON.stringify(body)),
  )
}

const answers = await play(send, () => setTimeout(2500))
writeFileSync(new URL('fixtures/answers.json', import.meta.url), `${JSON.stringify(answers, null, 2)}\n`)

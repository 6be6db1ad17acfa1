import { createServer } from 'node:http'
import { listenOn } from '../server/listen-on.js'
import { type Flags, loopbackAddress } from './flags.js'

const FLAG = 'listen-client-urls'

export const ETCD_HELP = `Fleetwright's stand-in for etcd. It answers /health and stores nothing.

  --${FLAG} URLS   plain HTTP, on loopback

Other flags have no effect.
`

function endpointOf(text: string): { readonly address: string; readonly port: number } {
  const url = URL.canParse(text) ? new URL(text) : undefined
  if (url?.protocol !== 'http:') throw new Error(`--${FLAG}: ${text} is not an http:// URL`)
  return { address: loopbackAddress(FLAG, url.hostname), port: Number(url.port || 80) }
}

/** The objects live in the stand-in for kube-apiserver, so all that is left is to look healthy. */
export async function startEtcd(flags: Flags): Promise<void> {
  const urls = flags.list(FLAG)
  const endpoints = (urls.length > 0 ? urls : ['http://localhost:2379']).map(endpointOf)
  for (const [, { address, port }] of new Map(
    endpoints.map((each) => [`${each.address} ${each.port}`, each]),
  )) {
    const server = createServer(({ url = '' }, response) => {
      const isProbe = url.split('?')[0] === '/health'
      response.writeHead(isProbe ? 200 : 501, { 'Content-Type': 'application/json' })
      response.end(isProbe ? '{"health":"true"}' : '{"error":"this stand-in for etcd stores nothing"}')
    })
    await listenOn(server, address, port)
  }
}

import type { RawClient } from '../live/servers/http-client.js'

const REQUESTS_PER_CYCLE = 4

const data = Object.fromEntries(
  Array.from({ length: 10 }, (_, index) => [`key-${index}`, `${index}`.repeat(40)]),
)
export const configMap = (name: string) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data })
type ConfigMap = ReturnType<typeof configMap>
export const edited = (read: ConfigMap) => ({ ...read, data: { ...read.data, 'key-0': 'x'.repeat(40) } })

export function bodyOf({ status, body }: { status: number; body: unknown }): ConfigMap {
  if (status >= 300) throw new Error(`a request failed: ${JSON.stringify(body)}`)
  return body as ConfigMap
}

export const rateSince = (startMs: number, cycles: number) =>
  (cycles * REQUESTS_PER_CYCLE * 1000) / (performance.now() - startMs)

export const perSecond = (rate: number) => `${Math.round(rate).toLocaleString('en-US')} requests/s`

/** Creates, gets, updates and deletes ConfigMaps, one request at a time, and gives the requests a second. */
export async function rateOver(client: RawClient, cycles: number): Promise<number> {
  const send = async (method: string, path: string, body?: unknown) =>
    bodyOf(await client.request(method, `/api/v1/namespaces/default/configmaps${path}`, { body }))
  try {
    // Opens the connection, so that the handshake is not timed.
    await send('GET', '')
    const startMs = performance.now()
    for (let cycle = 0; cycle < cycles; cycle++) {
      const name = `settings-${cycle}`
      const created = await send('POST', '', configMap(name))
      await send('GET', `/${name}`)
      await send('PUT', `/${name}`, edited(created))
      await send('DELETE', `/${name}`)
    }
    return rateSince(startMs, cycles)
  } finally {
    client.close()
  }
}

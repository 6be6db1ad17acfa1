import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { valueAt } from '../../core/objects/json/fields.js'
import { causeOf } from '../files/file-error.js'
import { type Address, formatAddress } from './address.js'

export interface Page {
  readonly status: number
  readonly text: string
  readonly contentType?: string
}

interface Endpoints {
  readonly url: string
  close(): Promise<void>
}

const NO_IPV6: readonly unknown[] = ['EAFNOSUPPORT', 'EPROTONOSUPPORT', 'EADDRNOTAVAIL']
const NOT_FOUND: Page = { status: 404, text: 'try /healthz, /readyz or /metrics\n' }
const NOT_ALLOWED: Page = { status: 405, text: 'only GET and HEAD\n' }
const FAILED: Page = { status: 500, text: 'internal error\n' }

/** Serves read-only pages. With `orFreePort`, a port that is taken is no error. */
export async function serveEndpoints(
  address: Address,
  orFreePort: boolean,
  pageAt: (path: string) => Promise<Page | undefined>,
): Promise<Endpoints> {
  const server = createServer(({ method, url = '' }, response) => {
    const page =
      method === 'GET' || method === 'HEAD' ? pageAt(url.split('?')[0] ?? '') : Promise.resolve(NOT_ALLOWED)
    void page
      .catch(() => FAILED)
      .then(({ status, text, contentType = 'text/plain; charset=utf-8' } = NOT_FOUND) =>
        response
          .writeHead(status, { 'content-type': contentType, 'x-content-type-options': 'nosniff' })
          .end(text),
      )
  })
  try {
    await once(server.listen(address.port, address.host), 'listening')
  } catch (cause) {
    // `[::]` is every address of both families, and a kernel may have only one.
    if (/^[0:]+$/.test(address.host) && NO_IPV6.includes(valueAt(cause, 'code')))
      return serveEndpoints({ ...address, host: '0.0.0.0' }, orFreePort, pageAt)
    const taken = valueAt(cause, 'code') === 'EADDRINUSE'
    if (taken && orFreePort) return serveEndpoints({ ...address, port: 0 }, false, pageAt)
    const why = taken ? 'the port is taken; choose another with listen' : causeOf(cause)
    throw new Error(`cannot listen on ${formatAddress(address)}: ${why}`, { cause })
  }
  return {
    url: `http://${formatAddress({ ...address, port: (server.address() as AddressInfo).port })}`,
    async close() {
      const closed = once(server.close(), 'close')
      server.closeAllConnections()
      await closed
    },
  }
}

import type { IncomingMessage } from 'node:http'
import { refusal } from '../../sim/apiserver/contract/refusal.js'

const LOOPBACK_HOST = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])(?::\d{1,5})?$/i

/** There are no credentials, so a web page must not get in: neither by a rebound name nor from its own origin. */
export function checkCaller({ headersDistinct: { host = [], origin = [] }, socket }: IncomingMessage): void {
  if (host.length !== 1 || !LOOPBACK_HOST.test(host[0] ?? '')) {
    throw refusal(403, 'Forbidden', 'the Host header must name the loopback address, such as 127.0.0.1')
  }
  if (origin.some((value) => value !== `${'encrypted' in socket ? 'https' : 'http'}://${host[0]}`)) {
    throw refusal(403, 'Forbidden', 'a request from another Origin is refused')
  }
}

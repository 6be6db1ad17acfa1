import { isLoopback } from '../../../core/objects/text/ip.js'
import type { ClientConfig, Endpoint } from './webhooks.js'

export const LOOPBACK_ONLY = 'only an https url on loopback is ever called'

/** As Go's client does. envtest relies on it: its paths start with two slashes. */
const cleanPath = (path: string): string => `/${path.split('/').filter(Boolean).join('/')}`

/** Where to call a webhook, or undefined for one that is never called. No name is looked up. */
export function endpointOf({ url = '', service, caBundle }: ClientConfig): Endpoint | undefined {
  if (service || !URL.canParse(url)) return undefined
  const { protocol, hostname, port, pathname } = new URL(url)
  const host = hostname.replace(/^\[(.*)\]$/, '$1')
  if (protocol !== 'https:' || (host !== 'localhost' && !isLoopback(host))) return undefined
  return { host, port: Number(port || 443), path: cleanPath(pathname), caBundle }
}

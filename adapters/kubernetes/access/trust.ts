import type { Agent } from 'node:http'
import { isIP } from 'node:net'
import { checkServerIdentity, type ConnectionOptions } from 'node:tls'

const SETTINGS = ['ca', 'cert', 'key', 'pfx', 'passphrase', 'ciphers', 'crl', 'rejectUnauthorized'] as const

/** The name to send in a handshake, where an address is not allowed. */
export const handshakeName = (host: string): string => (isIP(host) ? '' : host)

/** The TLS settings among a request's options, made to verify as Go does. */
export function trustOf(
  options: Pick<ConnectionOptions, (typeof SETTINGS)[number] | 'servername'>,
): ConnectionOptions {
  const { ca, servername } = options
  return {
    ...Object.fromEntries(
      SETTINGS.flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]])),
    ),
    // Any certificate that the kubeconfig names is an authority, though it be no root.
    allowPartialTrustChain: ca !== undefined,
    ...(servername && { servername: handshakeName(servername) }),
    ...(servername &&
      isIP(servername) && { checkServerIdentity: (_, shown) => checkServerIdentity(servername, shown) }),
  }
}

/** An agent's own options win over a request's. */
export const withTrust = (agent: Agent & { options?: object }, trust: ConnectionOptions): Agent =>
  Object.assign(agent, { options: { ...agent.options, ...trust } })

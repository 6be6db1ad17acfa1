import { isIPv6 } from 'node:net'

export interface Address {
  readonly host: string
  readonly port: number
}

/** `host:port` or `[v6]:port`. The host is required, so that no one listens everywhere by accident. */
export function parseAddress(written: string): Address | undefined {
  const [, bracketed, plain, port] = /^(?:\[([^\]]+)\]|([-\w.]+)):(\d{1,5})$/.exec(written) ?? []
  const host = bracketed !== undefined && isIPv6(bracketed) ? bracketed : plain
  return host === undefined || Number(port) > 65535 ? undefined : { host, port: Number(port) }
}

export const formatAddress = ({ host, port }: Address): string =>
  `${isIPv6(host) ? `[${host}]` : host}:${port}`

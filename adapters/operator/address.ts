import { isIPv6 } from 'node:net'
import { type Codec, satisfying } from '../../core/objects/codecs.js'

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

export const addressCodec: Codec<string> = satisfying<string>(
  'an address such as 127.0.0.1:9464 or [::]:9464',
  { type: 'string' },
  (x) => typeof x === 'string' && parseAddress(x) !== undefined,
)

import { type Family, blockSize, formatIp, parseIPv6, parseIp } from '../../../../core/objects/text/ip.js'
import { type Library, READS_FIRST, fullName, reading } from '../model/overload.js'
import { BuiltList, BuiltMap, Opaque, bytesOf, fail, noOverload } from '../model/values.js'
import { quoted } from './strings.js'

/** An address with the length of its prefix. The bits after the prefix are kept. */
interface Address {
  readonly family: Family
  readonly value: bigint
  readonly prefixLength: number
}

type Network = Opaque<Address>

/** Stricter than elsewhere in Kubernetes: no leading zeros, no zone, and no IPv4 address inside an IPv6 one. */
function readAddress(text: string): Address | undefined {
  const address = /(^|[.:])0\d+\.|\.0\d/.test(text) ? undefined : parseIp(text)
  if (!address || (address.family === 'IPv4' && parseIPv6(text) !== undefined)) return undefined
  return { ...address, prefixLength: address.family === 'IPv4' ? 32 : 128 }
}

function readBlock(text: string): Address | undefined {
  const [, written = '', length] = /^([^/]+)\/(0|[1-9]\d{0,2})$/.exec(text) ?? []
  const address = readAddress(written)
  return address && Number(length) <= address.prefixLength
    ? { ...address, prefixLength: Number(length) }
    : undefined
}

const asIp = (address: Address): Network => new Opaque(fullName('ip'), formatIp(address), address)
const asCidr = (block: Address): Network =>
  new Opaque(fullName('cidr'), `${formatIp(block)}/${block.prefixLength}`, block)

const ip = (text: string): Network =>
  asIp(readAddress(text) ?? fail(`IP Address ${quoted(text)} parse error during conversion from string`))
const cidr = (text: string): Network =>
  asCidr(
    readBlock(text) ?? fail(`network address parse error during conversion from string: ${quoted(text)}`),
  )

const masked = ({ family, value }: Address, prefixLength: number): bigint =>
  value - (value % blockSize(family, prefixLength))

const holdsIp = ({ content: block }: Network, { content: address }: Network): boolean =>
  block.family === address.family && masked(block, block.prefixLength) === masked(address, block.prefixLength)

const holdsCidr = (outer: Network, inner: Network): boolean =>
  outer.content.prefixLength <= inner.content.prefixLength && holdsIp(outer, inner)

const within =
  (...blocks: string[]) =>
  (address: Network): boolean =>
    blocks.some((block) => holdsIp(cidr(block), address))

const UNSPECIFIED = ['0.0.0.0/32', '::/128']
const LOOPBACK = ['127.0.0.0/8', '::1/128']
const LINK_LOCAL = ['169.254.0.0/16', 'fe80::/10']
const isSpecial = within(
  ...UNSPECIFIED,
  ...LOOPBACK,
  ...LINK_LOCAL,
  '224.0.0.0/4',
  'ff00::/8',
  '255.255.255.255/32',
)

const addresses = (): Library => ({
  'ip(string): ip': [ip, READS_FIRST],
  'isIP(string): bool': [(text: string) => readAddress(text) !== undefined, READS_FIRST],
  'ip::isCanonical(string): bool': [
    (text: string) => ip(text).identity === text,
    { cost: ({ size }) => reading(2 * size) },
  ],
  'string(ip): string': ({ identity }: Network) => identity,
  'ip.family(): int': ({ content }: Network) => (content.family === 'IPv4' ? 4n : 6n),
  'ip.isUnspecified(): bool': within(...UNSPECIFIED),
  'ip.isLoopback(): bool': within(...LOOPBACK),
  'ip.isLinkLocalUnicast(): bool': within(...LINK_LOCAL),
  'ip.isLinkLocalMulticast(): bool': (address: Network) =>
    /^(224\.0\.0\.|ff[\da-f]2:)/.test(String(address.identity)),
  'ip.isGlobalUnicast(): bool': (address: Network) => !isSpecial(address),
  'cidr(string): cidr': [cidr, READS_FIRST],
  'isCIDR(string): bool': [(text: string) => readBlock(text) !== undefined, READS_FIRST],
  'string(cidr): string': ({ identity }: Network) => identity,
  'cidr.containsIP(ip): bool': [holdsIp, { cost: () => 4 }],
  'cidr.containsIP(string): bool': [
    (block: Network, text: string) => holdsIp(block, asIp(readAddress(text) ?? noOverload())),
    { cost: (_, { size }) => 4 + reading(size) },
  ],
  'cidr.containsCIDR(cidr): bool': [holdsCidr, { cost: () => 7 }],
  'cidr.containsCIDR(string): bool': [
    (block: Network, text: string) => holdsCidr(block, cidr(text)),
    { cost: (_, { size }) => 7 + reading(size) },
  ],
  'cidr.ip(): ip': ({ content }: Network) => asIp(content),
  'cidr.masked(): cidr': ({ content }: Network) =>
    asCidr({ ...content, value: masked(content, content.prefixLength) }),
  'cidr.prefixLength(): int': ({ content }: Network) => BigInt(content.prefixLength),
})

type Url = Opaque<Readonly<Record<'scheme' | 'host' | 'path' | 'query', string>>>

const URL_PARTS = /^(?:([a-z][-a-z\d+.]*):)?(?:\/\/(?:([^/?#]*)@)?([^/?#]*))?([^?#]*)(?:\?([^#]*))?/i
const HOST = /^(\[[^\]]*\](:\d*)?|(?!\[)([-\w.~!$&'()*+,;=:[\]<>"\u0080-\uffff]|%[89a-f][\da-f]|%25)*)$/i

/** Whether Go takes this as the target of a request: an absolute URL or an absolute path. */
export function isUrl(text: string): boolean {
  const [, scheme, user = '', host = '', path = ''] = URL_PARTS.exec(text.replaceAll('#', '\x00')) ?? []
  const hasBadEscape = (part: string): boolean => /%(?![\da-f]{2})/i.test(part)
  if (/[^ -~\u0080-\uffff]/.test(text)) return false
  if (!scheme) return text === '*' || (text.startsWith('/') && !hasBadEscape(text.split('?')[0] ?? ''))
  if (text[scheme.length + 1] !== '/') return true
  const hasPort = host.startsWith('[') || /^[^:]*$|:\d*$/.test(host)
  return (
    HOST.test(host) &&
    hasPort &&
    /^[-\w.:~!$&'()*+,;=%@]*$/.test(user) &&
    !hasBadEscape(user) &&
    !hasBadEscape(path)
  )
}

function url(text: string): Url {
  if (!isUrl(text))
    fail(`URL parse error during conversion from string: parse ${quoted(text)}: invalid URI for request`)
  const [, scheme = '', , host = '', path = '', query = ''] = URL_PARTS.exec(text) ?? []
  const content = {
    scheme: scheme.toLowerCase(),
    host: unescaped(host),
    path: /^[/*]/.test(path) ? path : '',
    query,
  }
  return new Opaque(fullName('url'), content.scheme + text.slice(scheme.length), content)
}

const unescapedBytes = (text: string): number[] =>
  text.split(/%([\da-f]{2})/i).flatMap((part, index) => (index % 2 ? parseInt(part, 16) : [...bytesOf(part)]))

const unescaped = (text: string): string => new TextDecoder().decode(Uint8Array.from(unescapedBytes(text)))

/** A path that is already well escaped stays as it was written. */
function escapedPath(path: string): string {
  if (/^[-\w.~!$&'()*+,;=:@[\]%/]*$/.test(path)) return path
  return unescapedBytes(path)
    .map((byte) => [String.fromCharCode(byte), byte.toString(16).toUpperCase().padStart(2, '0')] as const)
    .map(([char, hex]) => (/[-\w.~$&+,/:;=@]/.test(char) ? char : `%${hex}`))
    .join('')
}

function queryOf({ content: { query } }: Url): BuiltMap {
  const values = new Map<string, string[]>()
  for (const pair of query.replaceAll('+', ' ').split('&')) {
    if (pair === '' || /;|%(?![\da-f]{2})/i.test(pair)) continue
    const [key = '', ...rest] = pair.split('=').map(unescaped)
    if (!values.has(key)) values.set(key, [])
    values.get(key)?.push(rest.join('='))
  }
  return new BuiltMap([...values].map(([key, list]) => [key, new BuiltList(list)]))
}

export const network = (): Library => ({
  ...addresses(),
  'url(string): url': [url, { ...READS_FIRST, size: ({ size }) => size }],
  'isURL(string): bool': isUrl,
  'url.getScheme(): string': ({ content }: Url) => content.scheme,
  'url.getHost(): string': ({ content }: Url) => content.host,
  'url.getHostname(): string': ({ content }: Url) =>
    content.host.replace(/:\d*$/, '').replace(/^\[(.*)\]$/, '$1'),
  'url.getPort(): string': ({ content }: Url) => /:(\d*)$/.exec(content.host)?.[1] ?? '',
  'url.getEscapedPath(): string': ({ content }: Url) => escapedPath(content.path),
  'url.getQuery(): map<string, list<string>>': queryOf,
})

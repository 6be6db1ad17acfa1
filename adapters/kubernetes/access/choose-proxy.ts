import { BlockList, isIP } from 'node:net'
import { domainToASCII } from 'node:url'
import { KubeconfigError } from './kubeconfig.js'

type Environment = Readonly<Record<string, string | undefined>>

const SCHEMES = /^(https?|socks(4a?|5h?)?):$/
const LOOPBACK = ['127.0.0.0/8', '::1/128']

/** Without the brackets of an IPv6 address. */
export const hostOf = ({ hostname }: URL): string => hostname.replace(/^\[(.*)\]$/, '$1')

export const portOf = ({ port, protocol }: URL): number =>
  Number(port || ({ 'http:': 80, 'https:': 443 }[protocol] ?? 1080))

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 4 ? 'ipv4' : 'ipv6')
const bitsOf = (address: string): number => (isIP(address) === 4 ? 32 : 128)

function isInRange(host: string, range: string): boolean {
  const [, base = '', bits] = /^([^%]+)\/(\d+)$/.exec(range) ?? []
  if (!isIP(host) || !isIP(base) || Number(bits) > bitsOf(base)) return false
  // Node would find every IPv4 address in ::/0.
  if (isIP(host) === 4 && isIP(base) === 6 && Number(bits) < 96) return false
  const list = new BlockList()
  list.addSubnet(base, Number(bits), familyOf(base))
  return list.check(host, familyOf(host))
}

/** One entry of NO_PROXY. A domain covers its subdomains; after `.` or `*.` it covers only those. */
function covers(entry: string, host: string, port: number): boolean {
  if (entry === '*' || isInRange(host, entry)) return true
  const [, bracketed, plain, onlyPort] = /^(?:\[(.*)\]|([^:]*)):([^:]*)$/.exec(entry) ?? []
  const name = bracketed ?? plain ?? entry
  if (name === '' || (onlyPort && onlyPort !== String(port))) return false
  if (isIP(name) || isIP(host)) return isInRange(host, `${name}/${bitsOf(name)}`)
  const written = name.replace(/^\*\./, '.')
  const domain = /^[ -~]*$/.test(written) ? written : domainToASCII(written) || written
  return domain.startsWith('.') ? host.endsWith(domain) : host === domain || host.endsWith(`.${domain}`)
}

/** HTTP_PROXY has no say: it is for plain HTTP, which is allowed only on loopback. */
function fromEnvironment(server: URL, env: Environment): URL | undefined {
  const variable = env['HTTPS_PROXY'] ? 'HTTPS_PROXY' : 'https_proxy'
  const [address, host] = [env[variable], hostOf(server)]
  if (!address || server.protocol !== 'https:' || host === 'localhost') return undefined
  const exempt = [...LOOPBACK, ...(env['NO_PROXY'] || env['no_proxy'] || '').toLowerCase().split(',')]
  if (exempt.some((entry) => covers(entry.trim(), host, portOf(server)))) return undefined
  return parseProxy(address.includes('://') ? address : `http://${address}`, variable)
}

function parseProxy(address: string, source: string): URL {
  const proxy = URL.canParse(address) ? new URL(address) : undefined
  if (proxy?.hostname && SCHEMES.test(proxy.protocol)) return proxy
  // Not quoted, since it may hold a password.
  throw new KubeconfigError(`${source} is not an http, https or socks5 URL`)
}

/** The proxy that kubectl would take to a server, if any: `proxy-url`, or else by Go's rules for the environment. */
export const chooseProxy = (server: URL, proxyUrl: unknown, env: Environment): URL | undefined =>
  typeof proxyUrl === 'string' && proxyUrl !== ''
    ? parseProxy(proxyUrl, 'proxy-url')
    : fromEnvironment(server, env)

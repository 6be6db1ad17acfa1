export type Family = 'IPv4' | 'IPv6'

interface IpAddress {
  readonly family: Family
  readonly value: bigint
}

/** A block of addresses, aligned to its size. */
export interface Cidr {
  readonly family: Family
  readonly first: bigint
  readonly prefixLength: number
}

const BITS: Readonly<Record<Family, number>> = { IPv4: 32, IPv6: 128 }
const IPV6_GROUPS = 8
const MAPPED_PREFIX_LENGTH = 96

export const blockSize = (family: Family, prefixLength: number): bigint =>
  1n << BigInt(BITS[family] - prefixLength)

/** The first address after the block. */
export const endOf = ({ family, first, prefixLength }: Cidr): bigint =>
  first + blockSize(family, prefixLength)

/** Leading zeros are decimal, as API servers read them. */
function parseIPv4(text: string): bigint | undefined {
  const parts = /^(\d+)\.(\d+)\.(\d+)\.(\d+)$/.exec(text)
  if (!parts) return undefined
  let address = 0
  for (let index = 1; index < parts.length; index++) {
    const byte = Number(parts[index])
    if (byte > 255) return undefined
    address = address * 256 + byte
  }
  return BigInt(address)
}

export function parseIPv6(text: string): bigint | undefined {
  const lastGroupAt = text.lastIndexOf(':') + 1
  const dotted = parseIPv4(text.slice(lastGroupAt))
  const halves = (dotted === undefined ? text : `${text.slice(0, lastGroupAt)}0:0`).split('::')
  const [head = [], tail = []] = halves.map((half) => (half === '' ? [] : half.split(':')))
  const omitted = IPV6_GROUPS - head.length - tail.length
  if (halves.length > 2 || (halves.length === 2 ? omitted < 1 : omitted !== 0)) return undefined
  const groups = [...head, ...Array<string>(omitted).fill('0'), ...tail]
  if (!groups.every((group) => /^[\da-f]{1,4}$/i.test(group))) return undefined
  return groups.reduce((sum, group) => (sum << 16n) | BigInt(`0x${group}`), 0n) | (dotted ?? 0n)
}

/** To Kubernetes, ::ffff:10.0.0.1 is 10.0.0.1. */
const isMapped = (value: bigint): boolean => value >> 32n === 0xffffn

/** An address of either family, or undefined for text that is none. */
export function parseIp(text: string): IpAddress | undefined {
  const hasColons = text.includes(':')
  const value = hasColons ? parseIPv6(text) : parseIPv4(text)
  if (value === undefined) return undefined
  return hasColons && !isMapped(value)
    ? { family: 'IPv6', value }
    : { family: 'IPv4', value: value & 0xffffffffn }
}

/** The block that holds the address, or undefined for text that is no CIDR. */
export function parseCidr(text: string): Cidr | undefined {
  const [, written = '', length] = /^([^/]+)\/(\d+)$/.exec(text) ?? []
  const family = written.includes(':') ? 'IPv6' : 'IPv4'
  const address = family === 'IPv6' ? parseIPv6(written) : parseIPv4(written)
  const prefixLength = Number(length)
  if (address === undefined || prefixLength > BITS[family]) return undefined
  const first = address - (address % blockSize(family, prefixLength))
  return isMapped(first)
    ? { family: 'IPv4', first: first & 0xffffffffn, prefixLength: prefixLength - MAPPED_PREFIX_LENGTH }
    : { family, first, prefixLength }
}

const digitsOf = (value: bigint, count: number, bits: number): bigint[] =>
  Array.from({ length: count }, (_, index) =>
    BigInt.asUintN(bits, value >> BigInt(bits * (count - 1 - index))),
  )

/** As RFC 5952 asks: the first of the longest runs of two or more zero groups is left out. */
function formatIPv6(address: bigint): string {
  const groups = digitsOf(address, IPV6_GROUPS, 16).map((group) => group.toString(16))
  let [start, longest, run] = [-1, 1, 0]
  for (const [index, group] of groups.entries()) {
    run = group === '0' ? run + 1 : 0
    if (run > longest) [start, longest] = [index + 1 - run, run]
  }
  return start < 0
    ? groups.join(':')
    : `${groups.slice(0, start).join(':')}::${groups.slice(start + longest).join(':')}`
}

const formatIPv4 = (address: number): string =>
  [address >>> 24, (address >>> 16) & 255, (address >>> 8) & 255, address & 255].join('.')

export const formatIp = ({ family, value }: IpAddress): string =>
  family === 'IPv4' ? formatIPv4(Number(BigInt.asUintN(32, value))) : formatIPv6(value)

export const formatCidr = ({ family, first, prefixLength }: Cidr): string =>
  `${formatIp({ family, value: first })}/${prefixLength}`

export const inCidr = (cidr: Cidr, { family, value }: IpAddress): boolean =>
  family === cidr.family && value >= cidr.first && value < endOf(cidr)

export const overlap = (left: Cidr, right: Cidr): boolean =>
  left.family === right.family && left.first < endOf(right) && right.first < endOf(left)

/** Whether text is an address, and one of this machine alone. A name is never one. */
export function isLoopback(text: string): boolean {
  const address = parseIp(text)
  return address?.family === 'IPv4' ? address.value >> 24n === 127n : address?.value === 1n
}

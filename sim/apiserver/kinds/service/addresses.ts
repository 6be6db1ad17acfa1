import ipaddr from 'ipaddr.js'
import { type FieldError, NO_ERRORS, invalid } from '../../contract/field-error.js'

export type Family = 'IPv4' | 'IPv6'

export interface Address {
  readonly family: Family
  readonly value: bigint
}

export interface Range {
  readonly family: Family
  readonly first: bigint
  readonly size: bigint
}

const valueOf = (bytes: readonly number[]): bigint =>
  bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n)

/** As lenient as the server: leading zeros are decimal, and an IPv4 address may be written as IPv6. */
export function parseAddress(text: string): Address | undefined {
  if (/^\d+(\.\d+){3}$/.test(text)) {
    const bytes = text.split('.').map(Number)
    return bytes.every((byte) => byte < 256) ? { family: 'IPv4', value: valueOf(bytes) } : undefined
  }
  if (!/^[\da-f:.]+$/i.test(text) || !ipaddr.IPv6.isValid(text)) return undefined
  const value = valueOf(ipaddr.IPv6.parse(text).toByteArray())
  return value >> 32n === 0xffffn ? { family: 'IPv4', value: value & 0xffffffffn } : { family: 'IPv6', value }
}

export function formatAddress({ family, value }: Address): string {
  const length = family === 'IPv4' ? 4 : 16
  const bytes = Array.from({ length }, (_, index) =>
    Number((value >> BigInt(8 * (length - 1 - index))) & 255n),
  )
  return ipaddr.fromByteArray(bytes).toString()
}

export function parseRange(text: string): Range | undefined {
  const [, head = '', prefix] = /^(.*)\/(\d+)$/.exec(text) ?? []
  const address = parseAddress(head)
  const hostBits = (head.includes(':') ? 128 : 32) - Number(prefix)
  if (!address || hostBits < 0) return undefined
  const size = 1n << BigInt(hostBits)
  return { family: address.family, first: address.value - (address.value % size), size }
}

export const inRange = ({ family, first, size }: Range, address: Address): boolean =>
  address.family === family && address.value >= first && address.value < first + size

export const validateAddress = (field: string, text: string): readonly FieldError[] =>
  parseAddress(text)
    ? NO_ERRORS
    : [invalid(field, text, 'must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)')]

export const validateRange = (field: string, text: string): readonly FieldError[] =>
  parseRange(text)
    ? NO_ERRORS
    : [invalid(field, text, 'must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)')]

export function addressWarnings(field: string, text: string): readonly string[] {
  const address = parseAddress(text)
  const usual = address && formatAddress(address)
  if (!address || usual === text) return []
  return address.family === 'IPv4'
    ? [
        `${field}: non-standard IP address "${text}" will be considered invalid in a future Kubernetes release: use "${usual}"`,
      ]
    : [`${field}: IPv6 address "${text}" should be in RFC 5952 canonical format ("${usual}")`]
}

export function rangeWarnings(field: string, text: string): readonly string[] {
  const range = parseRange(text)
  const address = parseAddress(text.split('/')[0] ?? '')
  if (!range || !address) return []
  const bits = range.family === 'IPv4' ? 32 : 128
  const prefix = bits - (range.size.toString(2).length - 1)
  const usual = `${formatAddress({ ...address, value: range.first })}/${prefix}`
  if (address.value !== range.first) {
    return [
      `${field}: CIDR value "${text}" is ambiguous in this context (should be "${usual}" or "${formatAddress(address)}/${bits}"?)`,
    ]
  }
  if (usual === text) return []
  return range.family === 'IPv4'
    ? [
        `${field}: non-standard CIDR value "${text}" will be considered invalid in a future Kubernetes release: use "${usual}"`,
      ]
    : [`${field}: IPv6 CIDR value "${text}" should be in RFC 5952 canonical format ("${usual}")`]
}

import { formatCidr, formatIp, parseCidr, parseIp } from '../../../../core/objects/text/ip.js'

export const NOT_AN_ADDRESS = 'must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)'

export const addressObjections = (text: string): readonly string[] => (parseIp(text) ? [] : [NOT_AN_ADDRESS])

export const rangeObjections = (text: string): readonly string[] =>
  parseCidr(text) ? [] : ['must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)']

export function addressWarnings(field: string, text: string): readonly string[] {
  const address = parseIp(text)
  const usual = address && formatIp(address)
  if (!address || usual === text) return []
  return address.family === 'IPv4'
    ? [
        `${field}: non-standard IP address "${text}" will be considered invalid in a future Kubernetes release: use "${usual}"`,
      ]
    : [`${field}: IPv6 address "${text}" should be in RFC 5952 canonical format ("${usual}")`]
}

export function rangeWarnings(field: string, text: string): readonly string[] {
  const range = parseCidr(text)
  const address = parseIp(text.split('/')[0] ?? '')
  if (!range || !address) return []
  const bits = range.family === 'IPv4' ? 32 : 128
  const usual = formatCidr(range)
  if (address.value !== range.first) {
    return [
      `${field}: CIDR value "${text}" is ambiguous in this context (should be "${usual}" or "${formatIp(address)}/${bits}"?)`,
    ]
  }
  if (usual === text) return []
  return range.family === 'IPv4'
    ? [
        `${field}: non-standard CIDR value "${text}" will be considered invalid in a future Kubernetes release: use "${usual}"`,
      ]
    : [`${field}: IPv6 CIDR value "${text}" should be in RFC 5952 canonical format ("${usual}")`]
}

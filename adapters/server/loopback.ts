import { parseIp } from '../../core/objects/text/ip.js'

/** Whether text is an address, and one of this machine alone. A name is never one. */
export function isLoopback(address: string): boolean {
  const ip = parseIp(address)
  return ip?.family === 'IPv4' ? ip.value >> 24n === 127n : ip?.value === 1n
}

import { once } from 'node:events'
import type { AddressInfo, Server } from 'node:net'
import { causeOf } from '../files/file-error.js'

/** Gives the `host:port` that the server got. */
export async function listenOn(server: Server, address: string, port: number): Promise<string> {
  try {
    await once(server.listen(port, address), 'listening')
  } catch (cause) {
    const isTaken = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE'
    throw new Error(`cannot listen on port ${port}: ${isTaken ? 'it is in use' : causeOf(cause)}`, { cause })
  }
  return `${address.includes(':') ? `[${address}]` : address}:${(server.address() as AddressInfo).port}`
}

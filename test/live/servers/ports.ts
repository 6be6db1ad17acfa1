import { randomInt } from 'node:crypto'
import { createSocket } from 'node:dgram'
import { once } from 'node:events'
import { createServer } from 'node:net'

// Below the range from which systems serve `listen(0)` and outgoing connections, either of which could take
// a port before its server has started, or while it is down.
const [FIRST_PORT, END_PORT] = [20_000, 32_768]
const MAX_DRAWS = 1000

interface PortClaim {
  readonly port: number
  release(): void
}

/** Holding the UDP port of the same number keeps other claims off, in any process, and leaves TCP free. */
export async function tryClaimPort(port: number): Promise<PortClaim | undefined> {
  const lock = createSocket('udp4').unref()
  let held = true
  const release = () => {
    if (held) lock.close()
    held = false
  }
  try {
    await once(lock.bind(port, '127.0.0.1'), 'listening')
    const probe = createServer().listen(port, '127.0.0.1')
    await once(probe, 'listening')
    await once(probe.close(), 'close')
    return { port, release }
  } catch (error) {
    release()
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return undefined
    throw error
  }
}

/** A loopback port that stays free for a server until it is released. */
export async function claimPort(): Promise<PortClaim> {
  for (let draws = 0; draws < MAX_DRAWS; draws++) {
    const claim = await tryClaimPort(randomInt(FIRST_PORT, END_PORT))
    if (claim) return claim
  }
  throw new Error(`found no free port from ${FIRST_PORT} to ${END_PORT - 1}`)
}

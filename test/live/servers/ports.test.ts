import { once } from 'node:events'
import { createServer } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { claimPort, tryClaimPort } from './ports.js'

test('a port is claimed once, whether or not its server is up, and never while another listens', async () => {
  const { port, release } = await claimPort()
  onTestFinished(release)
  expect(await tryClaimPort(port)).toBeUndefined()
  const server = createServer().listen(port, '127.0.0.1')
  await once(server, 'listening')
  release()
  expect(await tryClaimPort(port)).toBeUndefined()
  await once(server.close(), 'close')
  const again = await tryClaimPort(port)
  again?.release()
  expect(again?.port).toBe(port)
})

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'

/** Runs Node with these arguments, and lends the address that the process announces. */
export async function withServer<A>(
  args: readonly string[],
  use: (url: string, processId: number) => Promise<A>,
): Promise<A> {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] })
  const ended = once(child, 'exit')
  try {
    for await (const text of createInterface(child.stdout)) {
      const url = /^Serving on (\S+)/.exec(text)?.[1]
      if (url) return await use(url, child.pid!)
    }
    throw new Error(`${args.join(' ')} ended without an address`)
  } finally {
    child.kill()
    await ended
  }
}

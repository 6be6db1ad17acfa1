import { fork } from 'node:child_process'
import { once } from 'node:events'
import type { BuildLocation } from './package-under-test.js'

const LIMIT_MS = 30 * 60_000

/** A call of a module's export. Its arguments and its result travel as JSON. */
export interface Call {
  readonly module: string
  readonly name: string
  readonly args: readonly unknown[]
}

interface Surroundings {
  /** The build that the child takes for the one under test. */
  readonly dist?: string
  readonly locateOther?: () => Promise<BuildLocation>
}

export type FromChild<A> = 'where is the other build?' | { readonly result: A }

/** The child writes to standard error alone, so that standard output holds only the table. */
export async function callInChild<A>(call: Call, { dist, locateOther }: Surroundings): Promise<A> {
  const child = fork(new URL('child.ts', import.meta.url), [JSON.stringify(call)], {
    execArgv: [...process.execArgv, '--expose-gc'],
    env: { ...process.env, ...(dist && { FLEETWRIGHT_DIST: dist }) },
    stdio: ['ignore', 2, 2, 'ipc'],
    timeout: LIMIT_MS,
  })
  let answer: { readonly result: A } | undefined
  let failure: unknown
  child.on('message', async (message: FromChild<A>) => {
    if (typeof message !== 'string') return void (answer = message)
    try {
      if (!locateOther) throw new Error('Only a line can ask for the other build.')
      child.send(await locateOther())
    } catch (error) {
      failure = error
      child.kill()
    }
  })
  const [status, signal] = await once(child, 'close')
  if (status === 0 && answer) return answer.result
  throw failure ?? new Error(`${call.module} ended with ${signal ?? `status ${status}`}.`)
}

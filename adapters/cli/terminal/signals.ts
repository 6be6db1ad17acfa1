import { constants } from 'node:os'

const SIGNALS = ['SIGINT', 'SIGTERM'] as const
/** A shell reports a signal as this plus its number. */
const SIGNAL_STATUS = 128

/** SIGINT and SIGTERM abort the action, with the exit status as the reason. `once` lets a repeat kill. */
export async function interruptibly<A>(
  hears: 'on' | 'once',
  action: (signal: AbortSignal) => Promise<A>,
): Promise<A> {
  const interruption = new AbortController()
  const interrupt = (name: NodeJS.Signals): void =>
    interruption.abort(SIGNAL_STATUS + constants.signals[name])
  for (const name of SIGNALS) process[hears](name, interrupt)
  try {
    return await action(interruption.signal)
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt)
  }
}

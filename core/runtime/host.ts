import type { CallResult, LogEntry, Output, Reply } from './io/exchange.js'
import { type Input, Runtime, type RuntimeOptions } from './runtime.js'
import type { Statistics } from './io/statistics.js'
import type { Cancel, Clock, Transport } from './io/transport.js'

/** What a driver supplies: the simulator virtual ones, the adapter real ones. */
export interface Driver {
  readonly clock: Clock
  readonly transport: Transport
  /** Like a transport, it answers only after it has returned. */
  call(service: string, input: unknown, answer: (result: CallResult) => void): void
  log(entry: LogEntry): void
  busyChanged?(busy: boolean): void
  /** A `stop` has run its course. */
  stopped?(): void
}

/** One running process of controllers. It passes messages between a runtime and a driver, and no more. */
export class Host {
  private runtime: Runtime | undefined
  private readonly streams = new Map<number, Cancel>()
  private tick: { readonly dueMs: number; readonly cancel: Cancel } | undefined
  private busy = false

  constructor(
    options: RuntimeOptions,
    private readonly driver: Driver,
  ) {
    this.runtime = new Runtime(options, driver.clock.now())
  }

  feed(input: Input): void {
    for (const output of this.runtime?.step(this.driver.clock.now(), input) ?? []) {
      // A crash can come between two requests of one step.
      if (this.runtime) this.carry(output)
    }
    this.setTick()
    this.setBusy(this.runtime?.busy() ?? false)
  }

  /** Whether it may write: a driver asks again if credentials or discovery have held a request up. */
  leads(): boolean {
    return this.runtime?.leads(this.driver.clock.now()) ?? false
  }

  statistics(): Statistics | undefined {
    return this.runtime?.statistics()
  }

  /** Ends at once, as a crash does. Requests that were sent may still land. */
  kill(): void {
    this.runtime = undefined
    this.tick?.cancel()
    for (const cancel of this.streams.values()) cancel()
    this.streams.clear()
    this.setBusy(false)
  }

  private carry(output: Output): void {
    const { driver, streams } = this
    if (output.type === 'log') return driver.log(output.entry)
    if (output.type === 'stopped') {
      this.kill()
      return driver.stopped?.()
    }
    const { id } = output
    const reply = (value: Reply['value']): void => this.feed({ type: 'reply', id, value })
    switch (output.type) {
      case 'send':
        return driver.transport.send(output.cluster, output.request, reply)
      case 'call':
        return driver.call(output.service, output.input, reply)
      case 'watch':
        return void streams.set(id, driver.transport.watch(output.cluster, output.request, reply))
      case 'watchKinds':
        return void streams.set(id, driver.transport.watchKinds(output.cluster, reply))
      case 'cancel':
        streams.get(id)?.()
        return void streams.delete(id)
    }
  }

  // A tick that is set too early does no harm, so it is only ever moved forward.
  private setTick(): void {
    const dueMs = this.runtime?.nextTickMs() ?? Infinity
    if (dueMs >= (this.tick?.dueMs ?? Infinity)) return
    this.tick?.cancel()
    const cancel = this.driver.clock.after(dueMs - this.driver.clock.now(), () => {
      this.tick = undefined
      this.feed({ type: 'tick' })
    })
    this.tick = { dueMs, cancel }
  }

  private setBusy(busy: boolean): void {
    if (busy === this.busy) return
    this.busy = busy
    this.driver.busyChanged?.(busy)
  }
}

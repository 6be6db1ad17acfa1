import * as E from 'fp-ts/lib/Either.js'
import type { CallResult } from '../../core/runtime/io/exchange.js'
import { callFailureOf, runHandler } from '../../core/runtime/io/services.js'
import type { Random } from '../apiserver/contract/api-server.js'
import { Countdowns } from '../faults/countdowns.js'
import type { CallFault } from '../faults/fault.js'
import type { Backend } from './backend.js'

/** Slower than an API server, so that whole exchanges with one fit inside a call. */
const MIN_LATENCY_MS = 5
const MAX_LATENCY_MS = 50
const INJECTED: CallResult = E.left({ message: 'injected failure' })

/** A handler that throws is a call that failed. It has returned before any time passes, so its signal never aborts. */
function callInAnInstant(handlers: object, service: string, input: unknown): CallResult {
  try {
    const result = runHandler(handlers, service, input, new AbortController().signal)
    if (!(result instanceof Promise)) return E.right(result)
    result.catch(() => undefined)
    return E.left({ message: 'in virtual time a handler cannot be async' })
  } catch (thrown) {
    return E.left(callFailureOf(thrown))
  }
}

/** The way to the outside services, with whatever is wrong with it. */
export class OutsideServices {
  readonly failures: Countdowns<CallFault> = new Countdowns()
  private underWay = 0

  constructor(
    readonly handlers: object,
    private readonly backend: Backend,
    private readonly random: Random,
  ) {}

  quiet(): boolean {
    return this.underWay === 0
  }

  call(service: string, input: unknown, answer: (result: CallResult) => void): void {
    const { backend, handlers } = this
    const failure = this.failures.take((each) => each.service === service)
    const finish = (result: CallResult): void => {
      this.underWay--
      answer(failure ? INJECTED : result)
    }
    this.underWay++
    if (failure && !failure.applied) return this.travel(() => finish(INJECTED))
    if (backend.call) return backend.call(handlers, service, input, finish)
    this.travel(() => {
      const result = callInAnInstant(handlers, service, input)
      this.travel(() => finish(result))
    })
  }

  private travel(arrive: () => void): void {
    this.backend.clock.after(
      MIN_LATENCY_MS + Math.floor(this.random() * (MAX_LATENCY_MS - MIN_LATENCY_MS)),
      arrive,
    )
  }
}

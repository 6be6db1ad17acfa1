import * as E from 'fp-ts/lib/Either.js'
import type { CallResult } from '../../core/runtime/io/exchange.js'
import { callFailureOf, runHandler } from '../../core/runtime/io/services.js'

export const DEFAULT_SERVICE_TIMEOUT_MS = 10_000

/** Calls users' handlers. Whatever one does, its caller gets one answer, in time. */
export class ServiceCalls {
  private readonly open = new Set<(cause: string) => void>()

  constructor(
    private readonly services: object,
    private readonly timeoutMs: number,
  ) {}

  call(service: string, input: unknown): Promise<CallResult> {
    return new Promise((resolve) => {
      const aborter = new AbortController()
      const finish = (result: CallResult): void => {
        clearTimeout(timer)
        this.open.delete(abandon)
        resolve(result)
      }
      const abandon = (cause: string): void => {
        finish(E.left({ message: cause }))
        aborter.abort(new Error(cause))
      }
      const timer = setTimeout(abandon, this.timeoutMs, `no answer within ${this.timeoutMs} ms`)
      this.open.add(abandon)
      new Promise((settle) => settle(runHandler(this.services, service, input, aborter.signal))).then(
        (value) => finish(E.right(value)),
        (thrown: unknown) => finish(E.left(callFailureOf(thrown))),
      )
    })
  }

  close(): void {
    for (const abandon of this.open) abandon('the controllers have stopped')
  }
}

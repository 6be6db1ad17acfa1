import * as E from 'fp-ts/lib/Either.js'
import { describeUnknown } from '../../core/objects/text/nearest.js'
import { type Codec, mapOf, satisfying } from '../../core/objects/codecs.js'
import { own } from '../../core/objects/json/fields.js'
import type { CallResult } from '../../core/runtime/io/exchange.js'

/** The signal aborts when the call times out or the controllers stop. */
export type Service = (input: unknown, call: { readonly signal: AbortSignal }) => unknown
export type Services = Readonly<Record<string, Service>>

export const servicesCodec: Codec<Services> = mapOf(
  satisfying<Service>('a function', {}, (x) => typeof x === 'function'),
)

/** Calls users' handlers. Whatever one does, its caller gets one answer, in time. */
export class ServiceCalls {
  private readonly open = new Set<(cause: string) => void>()

  constructor(
    private readonly services: Services,
    private readonly timeoutMs: number,
  ) {}

  call(service: string, input: unknown): Promise<CallResult> {
    const handler = own(this.services, service)
    if (!handler)
      return Promise.resolve(E.left(describeUnknown('service', service, Object.keys(this.services))))
    return new Promise((resolve) => {
      const aborter = new AbortController()
      const finish = (result: CallResult): void => {
        clearTimeout(timer)
        this.open.delete(abandon)
        resolve(result)
      }
      const abandon = (cause: string): void => {
        finish(E.left(cause))
        aborter.abort(new Error(cause))
      }
      const timer = setTimeout(abandon, this.timeoutMs, `no answer within ${this.timeoutMs} ms`)
      this.open.add(abandon)
      new Promise((settle) => settle(handler.call(this.services, input, { signal: aborter.signal }))).then(
        (value) => finish(E.right(value)),
        (thrown: unknown) => {
          const cause = thrown instanceof Error ? thrown.message : thrown
          finish(E.left(typeof cause === 'string' ? cause : 'the handler failed'))
        },
      )
    })
  }

  close(): void {
    for (const abandon of this.open) abandon('the controllers have stopped')
  }
}

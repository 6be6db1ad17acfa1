import type { Either } from 'fp-ts/lib/Either.js'
import type { Fields } from '../../objects/json/fields.js'
import type { Kind } from '../../objects/object.js'
import type { Target } from '../../programs/controller.js'
import type { LogLevel } from '../../programs/effects.js'
import type { Cancel, Transport } from './transport.js'
import type { ApiRequest, ApiResponse, WatchEvent, WatchRequest } from '../../programs/wire.js'
import type { CallFailure } from './services.js'

export interface LogEntry {
  readonly level: LogLevel
  readonly message: string
  readonly controller?: string
  readonly target?: Target
  readonly fields?: Fields
  /** Set when a controller threw, which is a bug in it, unlike a failed request. */
  readonly stack?: string
}

export type Output =
  | { readonly type: 'send'; readonly id: number; readonly cluster: string; readonly request: ApiRequest }
  | { readonly type: 'watch'; readonly id: number; readonly cluster: string; readonly request: WatchRequest }
  | { readonly type: 'watchKinds'; readonly id: number; readonly cluster: string }
  | { readonly type: 'cancel'; readonly id: number }
  | { readonly type: 'call'; readonly id: number; readonly service: string; readonly input: unknown }
  | { readonly type: 'log'; readonly entry: LogEntry }
  | { readonly type: 'stopped' }

/** A service's result, or why there is none. */
export type CallResult = Either<CallFailure, unknown>

/** What comes back for the output with that id: once for `send` and `call`, repeatedly for watches. */
export interface Reply {
  readonly type: 'reply'
  readonly id: number
  readonly value: ApiResponse | WatchEvent | Kind | CallResult
}

/** All that the runtime's parts can ask of the outside. */
export interface Edge extends Transport {
  call(service: string, input: unknown, answer: (result: CallResult) => void): void
  log(entry: LogEntry): void
}

/**
 * Emptied once it is answered. A busy `Map` leaves a chain of old tables behind, which the collector keeps
 * for long, with all that they held.
 */
interface Awaited {
  answer: ((value: never) => void) | undefined
}

const NO_OUTPUTS: readonly Output[] = []

/** The edge of a state machine: its parts' calls become outputs, and replies become their callbacks. */
export class Exchange implements Edge {
  private readonly outputs: Output[] = []
  private readonly awaited = new Map<number, Awaited>()
  private readonly streams = new Map<number, (value: never) => void>()
  private lastId = 0

  send(cluster: string, request: ApiRequest, answer: (response: ApiResponse) => void): void {
    this.awaited.set(++this.lastId, { answer })
    this.outputs.push({ type: 'send', id: this.lastId, cluster, request })
  }

  call(service: string, input: unknown, answer: (result: CallResult) => void): void {
    this.awaited.set(++this.lastId, { answer })
    this.outputs.push({ type: 'call', id: this.lastId, service, input })
  }

  watch(cluster: string, request: WatchRequest, deliver: (event: WatchEvent) => void): Cancel {
    return this.stream({ type: 'watch', id: ++this.lastId, cluster, request }, deliver)
  }

  watchKinds(cluster: string, announce: (kind: Kind) => void): Cancel {
    return this.stream({ type: 'watchKinds', id: ++this.lastId, cluster }, announce)
  }

  log(entry: LogEntry): void {
    this.outputs.push({ type: 'log', entry })
  }

  stopped(): void {
    this.outputs.push({ type: 'stopped' })
  }

  receive({ id, value }: Reply): void {
    const awaited = this.awaited.get(id)
    if (!awaited) return this.streams.get(id)?.(value as never)
    const { answer } = awaited
    awaited.answer = undefined
    this.awaited.delete(id)
    answer?.(value as never)
  }

  awaitsAnswers(): boolean {
    return this.awaited.size > 0
  }

  drain(): readonly Output[] {
    return this.outputs.length === 0 ? NO_OUTPUTS : this.outputs.splice(0)
  }

  private stream(output: Output & { id: number }, deliver: (value: never) => void): Cancel {
    const { id } = output
    this.streams.set(id, deliver)
    this.outputs.push(output)
    return () => {
      if (this.streams.delete(id)) this.outputs.push({ type: 'cancel', id })
    }
  }
}

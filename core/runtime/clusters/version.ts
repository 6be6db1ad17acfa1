import { type ApiResponse, succeeded, VERSION_READ } from '../../programs/wire.js'
import type { Clock } from '../io/transport.js'
import type { Connection } from '../requests/connection.js'

const VERSION_LASTS_MS = 600_000

/** A cluster's version. Asking for it also finds an outage, which an open watch would have shown already. */
export class Version {
  private last: { readonly response: ApiResponse; readonly atMs: number } | undefined

  ask(connection: Connection, clock: Clock, answer: (response: ApiResponse) => void): void {
    const { last } = this
    if (last && connection.isWatched() && clock.now() < last.atMs + VERSION_LASTS_MS)
      return answer(last.response)
    connection.send(VERSION_READ, (response) => {
      if (succeeded(response)) this.last = { response, atMs: clock.now() }
      answer(response)
    })
  }

  /** An upgrade is often an outage. */
  forget(): void {
    this.last = undefined
  }
}

import { type ApiResponse, succeeded, VERSION_READ } from '../../programs/wire.js'
import type { Cancel, Clock } from '../io/transport.js'
import type { Connection } from '../requests/connection.js'

const VERSION_LASTS_MS = 600_000
const LOOK_AGAIN_MS = 60_000

/** A cluster's version. While it is kept, an outage is found even if nothing else is sent. */
export class Version {
  private last: { readonly response: ApiResponse; readonly atMs: number } | undefined
  private cancelLook: Cancel | undefined

  constructor(
    private readonly connection: Connection,
    private readonly clock: Clock,
  ) {
    this.lookLater()
  }

  ask(answer: (response: ApiResponse) => void): void {
    const { last, clock } = this
    if (last && clock.now() < last.atMs + VERSION_LASTS_MS) return answer(last.response)
    const atMs = clock.now()
    this.connection.send(VERSION_READ, (response) => {
      if (succeeded(response)) this.last = { response, atMs }
      answer(response)
    })
  }

  /** An upgrade is often an outage. */
  forget(): void {
    this.last = undefined
  }

  close(): void {
    this.cancelLook?.()
  }

  private lookLater(): void {
    this.cancelLook = this.clock.after(LOOK_AGAIN_MS, () => {
      this.lookLater()
      this.connection.lookForOutage()
    })
  }
}

import type { ApiRequest, ApiResponse } from '../../../core/programs/wire.js'
import { type ClusterClient, DEFAULT_LIMITS } from '../cluster-client.js'
import { mutatedRequests } from '../../../sim/world/webhooks.js'

type Client = Pick<ClusterClient, 'request'>

interface Letter {
  readonly turn: number
  /** It waits for a free connection, so a crash can still take it back. */
  queued: boolean
  withdrawn: boolean
}

export async function sendMutated(
  request: ApiRequest,
  send: (request: ApiRequest) => Promise<ApiResponse>,
): Promise<ApiResponse> {
  const requests = mutatedRequests(request)
  let next = requests.next()
  while (!next.done) next = requests.next(await send(next.value))
  return next.value
}

/** The requests of the listed controllers, and what a crash does to them. */
export class RequestsInFlight {
  private readonly pending = new Map<Client, Map<Letter, Promise<ApiResponse>>>()
  private last: Letter | undefined
  private aftermath: Promise<unknown> = Promise.resolve()

  constructor(private readonly driver: { readonly number: number }) {}

  send(client: Client, request: ApiRequest): Promise<ApiResponse> {
    const letters = this.pending.get(client) ?? new Map<Letter, Promise<ApiResponse>>()
    const letter = {
      turn: this.driver.number,
      queued: letters.size >= DEFAULT_LIMITS.concurrency,
      withdrawn: false,
    }
    const stillWanted = (): boolean => {
      letter.queued = false
      return !letter.withdrawn
    }
    const response = this.aftermath
      .then(() => sendMutated(request, (each) => client.request(each, stillWanted)))
      .finally(() => letters.delete(letter))
    this.pending.set(client, letters.set(letter, response))
    this.last = letter
    return response
  }

  /** What is queued is never sent, but for the write that set off the crash. The rest lands before a successor reads. */
  crash(): void {
    const trigger = this.last?.turn === this.driver.number ? this.last : undefined
    const pending = [...this.pending.values()].flatMap((letters) => [...letters])
    for (const [letter] of pending) if (letter.queued && letter !== trigger) letter.withdrawn = true
    this.aftermath = Promise.all(pending.map(([, response]) => response)).then(() => undefined)
    this.pending.clear()
  }
}

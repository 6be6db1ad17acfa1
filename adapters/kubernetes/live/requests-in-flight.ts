import type { ApiRequest, ApiResponse } from '../../../core/programs/wire.js'
import type { ClusterClient } from '../cluster-client.js'
import { mutatedRequests } from '../../../sim/world/webhooks.js'

/** @internal Exported because tests record what it sends. */
export async function sendMutated(
  request: ApiRequest,
  send: (request: ApiRequest) => Promise<ApiResponse>,
): Promise<ApiResponse> {
  const requests = mutatedRequests(request)
  let next = requests.next()
  while (!next.done) next = requests.next(await send(next.value))
  return next.value
}

/** The requests of the listed controllers. Those that a crashed process had sent land before its successor reads. */
export class RequestsInFlight {
  private readonly pending = new Set<Promise<ApiResponse>>()
  private aftermath: Promise<unknown> = Promise.resolve()

  send(client: Pick<ClusterClient, 'sendOnce'>, request: ApiRequest): Promise<ApiResponse> {
    const response = this.aftermath
      .then(() => sendMutated(request, (each) => client.sendOnce(each)))
      .finally(() => this.pending.delete(response))
    this.pending.add(response)
    return response
  }

  crash(): void {
    this.aftermath = Promise.all(this.pending).then(() => undefined)
  }
}

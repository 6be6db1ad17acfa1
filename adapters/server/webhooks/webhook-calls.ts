import type { ApiServer } from '../../../sim/apiserver/contract/api-server.js'
import type { RealTime } from '../http/real-time.js'
import type { WebhookClient } from './webhook-client.js'

/** Makes the calls that servers ask for, until the result is called. TLS is loaded for the first. */
export function callWebhooksOf(
  servers: Iterable<ApiServer>,
  time: RealTime,
  report: (thrown: unknown) => void,
): () => void {
  let client: Promise<WebhookClient> | undefined
  let isStopped = false
  for (const server of servers) {
    server.callWebhooks((call, reply) => {
      client ??= import('./webhook-client.js').then((loaded) => new loaded.WebhookClient())
      client
        .then((ready) => (isStopped ? undefined : ready.call(call)))
        .then((answer) => answer && !isStopped && time.run(() => reply(answer)))
        .catch(report)
    })
  }
  return () => {
    isStopped = true
    client?.then((ready) => ready.close()).catch(report)
  }
}

import type { ServerResponse } from 'node:http'
import { valueAt } from '../../../core/objects/json/fields.js'
import {
  type ApiRequest,
  type ApiResponse,
  NO_ANSWER,
  succeeded,
  type WatchEvent,
  type WatchRequest,
} from '../../../core/programs/wire.js'
import type { Cancel } from '../../../core/runtime/io/transport.js'
import { Refusal } from '../../../sim/apiserver/contract/refusal.js'
import type { Gate } from '../../../sim/outside/program.js'
import { sentBy } from '../../../sim/world/served.js'
import { type HttpCall, sendText } from './http-call.js'

/** Does to a client what a fault has done to its request: a gateway answers, or the connection is reset. */
export function breakOff(response: ServerResponse, { cause, body }: ApiResponse): void {
  if (cause === 'gateway' && !response.headersSent) {
    const message = String(valueAt(body, 'message'))
    return sendText(response, Number(/\b50[234]\b/.exec(message)?.[0] ?? 502), `${message}\n`)
  }
  response.socket?.resetAndDestroy()
  response.destroy()
}

/** Sends a request through the faults. Throws a `Refusal` if it gets no answer. */
export async function throughGate(
  call: HttpCall,
  send: Gate['send'],
  request: ApiRequest,
): Promise<ApiResponse> {
  const answer = await new Promise<ApiResponse>((resolve) =>
    call.time.run(() => send(call.cluster, sentBy(call.identity, request), resolve)),
  )
  if (answer.status === NO_ANSWER) throw new Refusal(answer)
  return answer
}

/** Opens a watch, through the faults if the client meets them. */
export const watchFor = (
  { gate, cluster, server, identity }: HttpCall,
  request: WatchRequest,
  deliver: (event: WatchEvent) => void,
): Cancel =>
  gate?.watch?.(cluster, sentBy(identity, request), deliver) ?? server.watch(request, deliver, identity)

/** Lets faults fail a request that is not for objects. To them it is a `discover`. */
export async function passGate(call: HttpCall, send: Gate['send']): Promise<void> {
  const apiVersion = `/${call.segments.join('/')}`
  const answer = await throughGate(call, send, { verb: 'discover', apiVersion, kind: '*' })
  if (!succeeded(answer)) throw new Refusal(answer)
}

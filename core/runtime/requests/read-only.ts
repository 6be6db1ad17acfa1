import { describeRequest } from '../../programs/request-error.js'
import { type ApiRequest, type ApiResponse, failureResponse, isWrite } from '../../programs/wire.js'
import { stringifyJson } from '../../objects/json/json-text.js'

export type Send = (request: ApiRequest, answer: (response: ApiResponse) => void) => void

/** Lets only reads through, and each of them once, so that all parts of a program rest on the same answers. */
export function readOnly(send: Send): Send {
  const answered = new Map<string, ApiResponse>()
  const asking = new Map<string, Parameters<Send>[1][]>()
  return (request, answer) => {
    if (isWrite(request))
      return answer(failureResponse(405, 'ReadOnly', `a plan may not ${describeRequest(request)}`))
    const key = stringifyJson(request)
    const known = answered.get(key)
    if (known) return answer(known)
    if (asking.get(key)?.push(answer)) return
    const askers = [answer]
    asking.set(key, askers)
    send(request, (response) => {
      answered.set(key, response)
      asking.delete(key)
      for (const each of askers) each(response)
    })
  }
}

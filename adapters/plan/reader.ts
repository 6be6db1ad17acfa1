import * as E from 'fp-ts/lib/Either.js'
import { compareText } from '../../core/objects/json/fields.js'
import type { Labels } from '../../core/objects/object.js'
import { Cluster, notInFleet } from '../../core/runtime/clusters/cluster.js'
import type { RequestEffect } from '../../core/programs/effects.js'
import type { FleetView } from '../../core/objects/fleet.js'
import { Exchange } from '../../core/runtime/io/exchange.js'
import { interpret, type Perform, type Resume } from '../../core/runtime/passes/interpreter.js'
import { type Program, ProgramFailure } from '../../core/programs/program.js'
import { describeRequest, requestError } from '../../core/programs/request-error.js'
import { serve } from '../../core/runtime/passes/serve.js'
import type { Clock, Transport } from '../../core/runtime/io/transport.js'
import { type ApiRequest, type ApiResponse, failureResponse, isWrite } from '../../core/programs/wire.js'

export interface ReadableFleet {
  readonly hub: string
  readonly members: readonly { readonly name: string; readonly labels: Labels }[]
  readonly transport: Pick<Transport, 'send'>
  readonly clock: Clock
}

/** Lets only reads through, and each of them once, so that all parts of a plan rest on the same answers. */
class ReadOnlyExchange extends Exchange {
  private readonly answers = new Map<string, Promise<ApiResponse>>()

  constructor(private readonly transport: ReadableFleet['transport']) {
    super()
  }

  override send(cluster: string, request: ApiRequest, answer: (response: ApiResponse) => void): void {
    const key = JSON.stringify([cluster, request])
    const response =
      this.answers.get(key) ??
      new Promise<ApiResponse>((resolve) => {
        if (!isWrite(request)) return this.transport.send(cluster, request, resolve)
        resolve(failureResponse(405, 'ReadOnly', `a plan may not ${describeRequest(request)}`))
      })
    this.answers.set(key, response)
    void response.then(answer)
  }
}

function performerOn(clusters: ReadonlyMap<string, Cluster>, { hub, clock }: ReadableFleet): Perform {
  const memories = new Map<() => unknown, unknown>()
  const view = (): FleetView => ({
    hub,
    members: [...clusters.values()]
      .filter(({ name }) => name !== hub)
      .map(({ name, labels, connection }) => ({ name, labels, reachable: connection.reachable() }))
      .sort((left, right) => compareText(left.name, right.name)),
  })
  const request = (effect: RequestEffect, resume: Resume): void => {
    const name = effect.cluster ?? hub
    const fail = (response: ApiResponse): void =>
      resume(E.left(new ProgramFailure(requestError(name, effect.request, response))))
    const cluster = clusters.get(name)
    if (!cluster) return fail(notInFleet(name))
    serve(cluster, effect, (result) => (E.isLeft(result) ? fail(result.left) : resume(result)))
  }
  return (effect, resume) => {
    switch (effect.type) {
      case 'request':
        return request(effect, resume)
      case 'fleet':
        return resume(E.right(view()))
      case 'now':
        return resume(E.right(clock.now()))
      case 'memory':
        if (!memories.has(effect.create)) memories.set(effect.create, effect.create())
        return resume(E.right(memories.get(effect.create)))
      case 'call':
        return resume(E.left(new Error(`a plan may not call ${effect.service}`)))
      default:
        // There is no later pass to wake, and an event would be a write.
        return resume(E.right(undefined))
    }
  }
}

/** Runs a program once, with no cache, Lease or recorder. A write fails without being sent. */
export async function runReadOnly<A>(program: Program<A>, fleet: ReadableFleet): Promise<A> {
  const exchange = new ReadOnlyExchange(fleet.transport)
  const clusters = new Map(
    [{ name: fleet.hub, labels: {} }, ...fleet.members].map(({ name, labels }) => [
      name,
      new Cluster(name, labels, exchange, fleet.clock, () => undefined),
    ]),
  )
  const outcome = await new Promise<E.Either<unknown, unknown>>((resolve) =>
    interpret(program, performerOn(clusters, fleet), resolve),
  )
  for (const cluster of clusters.values()) cluster.close()
  if (E.isLeft(outcome)) throw outcome.left
  return outcome.right as A
}

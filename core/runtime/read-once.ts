import * as E from 'fp-ts/lib/Either.js'
import type { Labels } from '../objects/object.js'
import type { Program } from '../programs/program.js'
import { Membership } from './clusters/membership.js'
import type { Edge } from './io/exchange.js'
import type { Clock, Transport } from './io/transport.js'
import { interpret, type Outcome } from './passes/interpreter.js'
import { Memories } from './passes/memories.js'
import { Pass } from './passes/pass.js'
import { NO_CHANCE } from './requests/jitter.js'
import { DEFAULT_REQUEST_CONCURRENCY } from './requests/throttle.js'
import { DEFAULT_REQUEST_TIMEOUT_MS } from './requests/wiring.js'

export interface ReadableFleet {
  readonly hub: string
  readonly members: readonly { readonly name: string; readonly labels: Labels }[]
  readonly transport: Pick<Transport, 'send'>
  readonly clock: Clock
  /** Requests under way at once, for each cluster. */
  readonly concurrency?: number
}

const ignore = (): void => undefined

/** One pass that has no target, and so no watch, cache or event. A write or a call fails without being sent. */
export function readOnce(
  program: Program<unknown>,
  fleet: ReadableFleet,
  done: (outcome: Outcome) => void,
): void {
  const { hub, members, transport, clock, concurrency = DEFAULT_REQUEST_CONCURRENCY } = fleet
  const edge: Edge = {
    send: (cluster, request, answer) => transport.send(cluster, request, answer),
    call: (_service, _input, answer) => answer(E.left({ message: 'a plan may not call a service' })),
    watch: () => ignore,
    watchKinds: () => ignore,
    log: ignore,
  }
  const membership = new Membership(hub, {
    edge,
    clock,
    chance: NO_CHANCE,
    concurrency,
    requestTimeoutMs: DEFAULT_REQUEST_TIMEOUT_MS,
    held: { count: 0 },
    relists: new Map(),
    readOnly: true,
  })
  for (const { name, labels } of [{ name: hub, labels: {} }, ...members]) membership.join(name, labels)
  const surroundings = { edge, clock, membership, term: 'plan', ended: false }
  interpret(program, new Pass(surroundings, 'plan', new Memories(ignore)).perform, (outcome) => {
    membership.close()
    done(outcome)
  })
}

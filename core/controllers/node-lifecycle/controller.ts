import * as E from 'fp-ts/lib/Either.js'
import {
  correctedTaints,
  leftReady,
  sight,
  type Sighting,
  silentAtMs,
  silentConditions,
} from '../../nodes/health.js'
import { type Lease, type Node, NODE, NODE_LEASES, nodeStatusEvent } from '../../nodes/node.js'
import { nodeControllerFields, type NodeControllerOptions } from '../../nodes/options.js'
import { decode, integer, struct } from '../../objects/codecs.js'
import { orThrow } from '../../objects/errors/or-throw.js'
import { get, patch } from '../../programs/client.js'
import type { Controller, Target } from '../../programs/controller.js'
import {
  attempt,
  fail,
  fleet,
  memory,
  now,
  type Program,
  recordEvent,
  requeue,
} from '../../programs/program.js'

export interface NodeLifecycleOptions extends NodeControllerOptions {
  /** How long a node may be silent; 50,000 by default. */
  readonly gracePeriodMs?: number
}

const DEFAULT_GRACE_PERIOD_MS = 50_000
const optionsCodec = struct({}, { ...nodeControllerFields, gracePeriodMs: integer(1) })

interface Vigil {
  readonly target: Target
  last?: Sighting
  /** A read has failed since the last sighting. */
  interrupted?: boolean
}

const vigils = (): Map<string, Vigil> => new Map()

/** Every state of the node passes through here, so an outage is reported once whoever wrote it down. */
function* note(vigil: Vigil, node: Node, lease: Lease | undefined): Program<Sighting> {
  const { last, interrupted, target } = vigil
  const nowMs = yield* now()
  const seen = sight(last, node, lease, nowMs)
  // While we could not reach the server, the node may not have reached it either.
  vigil.last = interrupted ? { ...seen, heardAtMs: nowMs } : seen
  vigil.interrupted = false
  if (last && leftReady(last.node, seen.node)) {
    const event = nodeStatusEvent(target.name, 'Warning', 'NodeNotReady')
    yield* recordEvent(seen.node, event, { cluster: target.cluster })
  }
  return vigil.last
}

function* read(target: Target, live: boolean): Program<readonly [Node, Lease | undefined] | undefined> {
  const node = yield* get({ ...target, ...NODE }, { live })
  const { name, cluster } = target
  return node && [node, yield* get({ ...NODE_LEASES, name }, { cluster, live })]
}

function* look(vigil: Vigil, live: boolean): Program<Sighting | undefined> {
  const found = yield* attempt(read(vigil.target, live))
  if (E.isRight(found)) return found.right && (yield* note(vigil, ...found.right))
  vigil.interrupted = true
  return yield* fail(found.left)
}

/** The version guards against a kubelet that reports in between. Losing that race is routine. */
function* write(
  vigil: Vigil,
  seen: Sighting,
  body: Pick<Node, 'spec' | 'status'>,
  subresource?: string,
): Program<Sighting> {
  const metadata = { resourceVersion: seen.node.metadata.resourceVersion }
  const written = yield* attempt(
    patch({ ...vigil.target, ...NODE }, { metadata, ...body }, subresource ? { subresource } : {}),
  )
  if (E.isRight(written)) return yield* note(vigil, written.right, undefined)
  if (written.left._tag !== 'Conflict' && written.left._tag !== 'NotFound') return yield* fail(written.left)
  yield* requeue('backoff')
  return seen
}

/** Says whether the node still exists. */
function* monitor(vigil: Vigil, gracePeriodMs: number): Program<boolean> {
  // A new cache can be older than the last process's, and would replay outages that it reported.
  let seen = yield* look(vigil, !vigil.last)
  const nowMs = yield* now()
  // A silent watch is not a silent node: only the server can say that nothing came.
  if (seen && silentAtMs(seen, gracePeriodMs) <= nowMs) seen = yield* look(vigil, true)
  if (!seen) return false
  const leftMs = silentAtMs(seen, gracePeriodMs) - nowMs
  if (leftMs <= 0) {
    seen = yield* write(vigil, seen, { status: { conditions: silentConditions(seen.node, nowMs) } }, 'status')
  } else if (leftMs < Infinity) yield* requeue(leftMs)
  const taints = correctedTaints(seen.node)
  if (taints) yield* write(vigil, seen, { spec: { taints } })
  return true
}

/**
 * Turns a silent node `Ready=Unknown`, keeps new pods off a node that is not ready, and records one
 * `NodeNotReady` Warning an outage in the node's own cluster.
 */
export function nodeLifecycleController(options: NodeLifecycleOptions = {}): Controller {
  const checked = orThrow('nodeLifecycleController: options', decode(optionsCodec, options))
  const { name = 'node-lifecycle', clusters = 'all', gracePeriodMs = DEFAULT_GRACE_PERIOD_MS } = checked
  return {
    name,
    watches: [
      { ...NODE, clusters },
      {
        ...NODE_LEASES,
        clusters,
        targets: ({ metadata }, cluster) => [{ ...NODE, name: metadata.name, cluster }],
      },
    ],
    *reconcile(target) {
      const known = yield* memory(vigils)
      const key = `${target.name}/${target.cluster}`
      const vigil = known.get(key) ?? { target }
      known.set(key, vigil)
      if (!(yield* monitor(vigil, gracePeriodMs))) return void known.delete(key)
      // Losing the cluster now runs a pass, whose failed read marks the gap.
      yield* fleet()
    },
  }
}

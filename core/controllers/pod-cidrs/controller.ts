import * as E from 'fp-ts/lib/Either.js'
import { allocateCidrs, type Allocations, NO_ALLOCATIONS, uidOf } from '../../nodes/allocation.js'
import { type Node, NODE, nodeStatusEvent } from '../../nodes/node.js'
import { nodeControllerFields, type NodeControllerOptions } from '../../nodes/options.js'
import { type Pool, poolsOf } from '../../nodes/pools.js'
import { decode, integer, listOf, struct, text } from '../../objects/codecs.js'
import { orThrow } from '../../objects/errors/or-throw.js'
import { renderError } from '../../objects/errors/render.js'
import { type Cidr, formatCidr } from '../../objects/text/ip.js'
import { list, patch } from '../../programs/client.js'
import type { Controller } from '../../programs/controller.js'
import { all, attempt, log, memory, type Program, recordEvent, requeue } from '../../programs/program.js'

export interface PodCidrOptions extends NodeControllerOptions {
  /** One range, or one of each family; the first gives `spec.podCIDR`. Each cluster has all of it. */
  readonly ranges: readonly string[]
  /** The prefix length of a node's block; by default 24 and 64. */
  readonly maskSizes?: { readonly IPv4?: number; readonly IPv6?: number }
}

const optionsCodec = struct(
  { ranges: listOf(text) },
  { ...nodeControllerFields, maskSizes: struct({}, { IPv4: integer(0, 32), IPv6: integer(0, 128) }) },
)

const FAILURES_BEFORE_WARNING = 3
const WRITES_AT_ONCE = 16

/** What is remembered of one cluster. Nodes are named by uid. */
interface Ledger {
  readonly cluster: string
  allocations: Allocations
  toldUnserved: ReadonlySet<string>
  readonly failures: Map<string, number>
}

const ledgers = (): Map<string, Ledger> => new Map()

const warn = ({ cluster }: Ledger, node: Node, reason: string): Program<void> =>
  recordEvent(node, nodeStatusEvent(node.metadata.name, 'Warning', reason), { cluster })

function* assign(ledger: Ledger, node: Node, cidrs: readonly Cidr[]): Program<void> {
  const podCIDRs = cidrs.map(formatCidr)
  // With the uid, a write that comes late cannot land on a successor after the blocks were freed.
  const body = { metadata: { uid: node.metadata.uid }, spec: { podCIDR: podCIDRs[0], podCIDRs } }
  const result = yield* attempt(patch(node, body, { cluster: ledger.cluster }))
  if (E.isRight(result)) return
  yield* requeue('backoff')
  if (result.left._tag === 'NotFound') return
  yield* log('warn', renderError(result.left))
  const failures = (ledger.failures.get(uidOf(node)) ?? 0) + 1
  ledger.failures.set(uidOf(node), failures)
  if (failures === FAILURES_BEFORE_WARNING) yield* warn(ledger, node, 'CIDRAssignmentFailed')
}

function* allocate(ledger: Ledger, pools: readonly Pool[]): Program<void> {
  const { cluster, toldUnserved, failures } = ledger
  const isUntold = (node: Node): boolean => !toldUnserved.has(uidOf(node))
  // The cache only says whether there is work. It may lack a node, so blocks are chosen from a live list.
  const guess = allocateCidrs(pools, yield* list(NODE, { cluster }), ledger.allocations)
  if (guess.assignments.length === 0 && !guess.unserved.some(isUntold) && failures.size === 0) return
  const plan = allocateCidrs(pools, yield* list(NODE, { cluster, live: true }), ledger.allocations)
  ledger.allocations = { reserved: plan.reserved, cursors: plan.cursors }
  ledger.toldUnserved = new Set(plan.unserved.map(uidOf))
  for (const uid of failures.keys()) if (!plan.reserved.has(uid)) failures.delete(uid)
  for (const node of plan.unserved.filter(isUntold)) yield* warn(ledger, node, 'CIDRNotAvailable')
  for (let start = 0; start < plan.assignments.length; start += WRITES_AT_ONCE) {
    const batch = plan.assignments.slice(start, start + WRITES_AT_ONCE)
    yield* all(batch.map(({ node, cidrs }) => assign(ledger, node, cidrs)))
  }
}

/**
 * Gives each node one pod CIDR of each range, overlapping no other in its cluster. It records the
 * Warnings `CIDRNotAvailable` and `CIDRAssignmentFailed` in the node's own cluster.
 */
export function podCidrController(options: PodCidrOptions): Controller {
  const checked = orThrow('podCidrController: options', decode(optionsCodec, options))
  const { name = 'pod-cidrs', clusters = 'all', ranges, maskSizes } = checked
  const pools = poolsOf(ranges, maskSizes)
  if (E.isLeft(pools)) throw new RangeError(`podCidrController: options: ranges: ${pools.left}`)
  return {
    name,
    // One target stands for all of a cluster's nodes, so its allocations never run at once.
    watches: [{ ...NODE, clusters, targets: (_, cluster) => [{ ...NODE, name: '*', cluster }] }],
    *reconcile({ cluster }) {
      const known = yield* memory(ledgers)
      const ledger = known.get(cluster) ?? {
        cluster,
        allocations: NO_ALLOCATIONS,
        toldUnserved: new Set(),
        failures: new Map(),
      }
      known.set(cluster, ledger)
      yield* allocate(ledger, pools.right)
    },
  }
}

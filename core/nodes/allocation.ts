import { compareText } from '../objects/json/fields.js'
import { type Cidr, endOf, overlap, parseCidr } from '../objects/text/ip.js'
import type { Node } from './node.js'
import { freeBlocks, type Pool } from './pools.js'

export interface Allocations {
  /** By uid, the blocks of nodes that do not show them yet. A write of them may still land. */
  readonly reserved: ReadonlyMap<string, readonly Cidr[]>
  /** For each pool, where the search goes on. A freed block is thus the last to be used again. */
  readonly cursors: readonly bigint[]
}

interface AllocationPlan extends Allocations {
  readonly assignments: readonly { readonly node: Node; readonly cidrs: readonly Cidr[] }[]
  /** Nodes for which a pool has no block. They take none from the other pool. */
  readonly unserved: readonly Node[]
}

export const NO_ALLOCATIONS: Allocations = { reserved: new Map(), cursors: [] }

export const uidOf = ({ metadata }: Node): string => metadata.uid ?? metadata.name

/** Creation times are whole seconds. Within one, node-2 comes before node-10. */
const byAge = ({ metadata: left }: Node, { metadata: right }: Node): number =>
  compareText(left.creationTimestamp ?? '', right.creationTimestamp ?? '') ||
  left.name.length - right.name.length ||
  compareText(left.name, right.name)

/** Gives each node without CIDRs a block of each pool. `nodes` must be all that the cluster has. */
export function allocateCidrs(
  pools: readonly Pool[],
  nodes: readonly Node[],
  before: Allocations,
): AllocationPlan {
  const waiting = nodes.filter(({ spec }) => !spec?.podCIDRs?.length).sort(byAge)
  const held = (waiting.length > 0 ? nodes : [])
    .flatMap(({ spec }) => spec?.podCIDRs ?? [])
    .flatMap((text) => parseCidr(text) ?? [])
  const taken = [...held, ...waiting.flatMap((node) => before.reserved.get(uidOf(node)) ?? [])]
  const supplies = pools.map((pool, index) =>
    freeBlocks(pool, taken, before.cursors[index] ?? 0n, waiting.length).values(),
  )
  const assignments: { node: Node; cidrs: readonly Cidr[] }[] = []
  const unserved: Node[] = []
  const reserved = new Map<string, readonly Cidr[]>()
  let { cursors } = before
  for (const node of waiting) {
    const kept = before.reserved.get(uidOf(node))
    // Someone else may have given a node the block since it was reserved.
    const stands = kept?.every((cidr) => !held.some((other) => overlap(cidr, other)))
    const cidrs = kept && stands ? kept : supplies.flatMap((supply) => supply.next().value ?? [])
    if (cidrs.length < pools.length) {
      unserved.push(node)
      if (kept) reserved.set(uidOf(node), kept)
      continue
    }
    if (!stands) cursors = cidrs.map(endOf)
    assignments.push({ node, cidrs })
    reserved.set(uidOf(node), cidrs)
  }
  return { assignments, unserved, reserved, cursors }
}

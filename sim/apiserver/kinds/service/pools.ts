import type { KubeObject } from '../../../../core/objects/object.js'
import type { Random } from '../../contract/api-server.js'
import type { RuleContext } from '../../contract/kind-rules.js'
import { blockSize, type Cidr, parseCidr, parseIp } from '../../../../core/objects/text/ip.js'
import { nodePortsOf, specOf } from './spec.js'

/** What one server's Services hold. */
interface Pools {
  readonly range: Cidr
  readonly addresses: Set<bigint>
  readonly nodePorts: Set<number>
}

export function createPools({ serviceCIDR }: RuleContext): Pools {
  const range = parseCidr(serviceCIDR)
  if (range && blockSize(range.family, range.prefixLength) >= 4n)
    return { range, addresses: new Set(), nodePorts: new Set() }
  throw new RangeError(
    `createApiServer: serviceCIDR must be a range such as 10.96.0.0/16, not ${JSON.stringify(serviceCIDR)}`,
  )
}

function mark(pools: Pools, service: KubeObject, action: 'add' | 'delete'): void {
  const spec = specOf(service)
  const address = parseIp(spec.clusterIP ?? '')
  if (address) pools.addresses[action](address.value)
  for (const nodePort of nodePortsOf(spec)) pools.nodePorts[action](nodePort)
  if (spec.healthCheckNodePort) pools.nodePorts[action](spec.healthCheckNodePort)
}

export function followService(
  before: KubeObject | undefined,
  after: KubeObject | undefined,
  context: RuleContext,
): void {
  if (before?.spec === after?.spec) return
  const pools = context.state(createPools)
  if (before) mark(pools, before, 'delete')
  if (after) mark(pools, after, 'add')
}

/** A free offset below `count`. The first `lowCount` are used last, which leaves them to those who choose. */
export function pickOffset(
  count: number,
  lowCount: number,
  random: Random,
  isFree: (offset: number) => boolean,
): number | undefined {
  for (const [first, size] of [
    [lowCount, count - lowCount],
    [0, lowCount],
  ] as const) {
    const start = Math.floor(random() * size)
    for (let step = 0; step < size; step++) {
      const offset = first + ((start + step) % size)
      if (isFree(offset)) return offset
    }
  }
  return undefined
}

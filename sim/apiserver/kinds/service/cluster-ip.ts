import { type FieldError, NO_ERRORS, invalid } from '../../contract/field-error.js'
import { pathSegmentName } from '../../validation/names.js'
import { blockSize, type Cidr, formatIp, inCidr, parseIp } from '../../../../core/objects/text/ip.js'
import { internalError } from '../../contract/refusal.js'
import { createPools, pickOffset } from './pools.js'
import type { ServiceSpec } from './spec.js'
import type { Write } from '../../contract/kind-rules.js'

/** Offsets must stay exact as numbers, however large an IPv6 range is. */
const MAX_PICKED = 2 ** 32
const BAD_NAME = 'metadata.name is missing or not valid'

/** The range's own address is never given out, nor is IPv4's broadcast address. */
const usableCount = ({ family, prefixLength }: Cidr): bigint =>
  blockSize(family, prefixLength) - (family === 'IPv4' ? 2n : 1n)

function freeAddress({ context, dryRun }: Write): string {
  const { range, addresses } = context.state(createPools)
  const { family, first } = range
  if (dryRun) return formatIp({ family, value: first })
  const count = Math.min(Number(usableCount(range)), MAX_PICKED)
  const lowCount =
    count < 16 ? 0 : Math.min(Math.max(16, Number(blockSize(family, range.prefixLength) / 16n)), 256)
  const valueAt = (offset: number): bigint => first + BigInt(offset + 1)
  const offset = pickOffset(count, lowCount, context.random, (at) => !addresses.has(valueAt(at)))
  if (offset === undefined) throw internalError('failed to allocate a serviceIP: range is full')
  return formatIp({ family, value: valueAt(offset) })
}

function objectionTo(text: string, { context, dryRun }: Write): string | undefined {
  const { range, addresses } = context.state(createPools)
  const address = parseIp(text)
  if (
    !address ||
    !inCidr(range, address) ||
    address.value === range.first ||
    address.value - range.first > usableCount(range)
  ) {
    return dryRun
      ? `the provided IP (${text}) is not in the valid range. The range of valid IPs is ${context.serviceCIDR}`
      : 'the provided network does not match the current range'
  }
  return !dryRun && addresses.has(address.value) ? 'provided IP is already allocated' : undefined
}

/** For a Service that had no cluster IP. A dry run only checks the range, and gets the range's own address. */
export function allocateClusterIP(name: string, spec: ServiceSpec, write: Write): readonly FieldError[] {
  if (spec.clusterIP === 'None') return NO_ERRORS
  // Addresses are reserved in the Service's name before that is validated, so each reservation fails.
  const cannotReserve = !write.dryRun && (!name || pathSegmentName(name, false).length > 0)
  if (cannotReserve && !spec.clusterIP) throw internalError(`failed to allocate a serviceIP: ${BAD_NAME}`)
  const objection = spec.clusterIP && (cannotReserve ? BAD_NAME : objectionTo(spec.clusterIP, write))
  if (objection) {
    return [
      invalid('spec.clusterIPs', spec.clusterIPs, `failed to allocate IP ${spec.clusterIP}: ${objection}`),
    ]
  }
  spec.clusterIP ??= freeAddress(write)
  spec.clusterIPs = [spec.clusterIP]
  return NO_ERRORS
}

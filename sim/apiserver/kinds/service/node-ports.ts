import { type FieldError, NO_ERRORS, invalid } from '../../contract/field-error.js'
import { internalError, unclassified } from '../../contract/refusal.js'
import { createPools, pickOffset } from './pools.js'
import { type ServiceSpec, getsNodePorts, hasHealthCheck, mayHaveNodePorts, nodePortsOf } from './spec.js'
import type { Write } from '../../contract/kind-rules.js'

const FIRST_PORT = 30_000
const LAST_PORT = 32_767
const LOW_COUNT = 86

/** The node ports that one write takes. The pool learns of them only if the write is stored. */
class Claims {
  private readonly claimed = new Set<number>()
  private readonly taken: ReadonlySet<number>
  private last = 0

  constructor(
    private readonly write: Write,
    private readonly named: ReadonlySet<number | undefined>,
  ) {
    this.taken = write.context.state(createPools).nodePorts
  }

  /** Says why not, if the port cannot be had. A dry run does not look at the range. */
  claim(port: number): string | undefined {
    if (!this.write.dryRun && (port < FIRST_PORT || port > LAST_PORT)) {
      return `provided port is not in the valid range. The range of valid ports is ${FIRST_PORT}-${LAST_PORT}`
    }
    if (!this.isFree(port)) return 'provided port is already allocated'
    this.claimed.add(port)
    this.last = port
    return undefined
  }

  claimAny(purpose: string): number {
    const port = this.write.dryRun ? this.following() : this.random()
    if (port === undefined) throw internalError(`failed to allocate a ${purpose}: range is full`)
    this.claim(port)
    return port
  }

  private isFree(port: number): boolean {
    return !this.taken.has(port) && !this.claimed.has(port)
  }

  private following(): number {
    let port = (this.last || LAST_PORT) + 1
    while (!this.isFree(port)) port++
    return port
  }

  private random(): number | undefined {
    const isFree = (at: number): boolean => this.isFree(FIRST_PORT + at) && !this.named.has(FIRST_PORT + at)
    const offset = pickOffset(LAST_PORT - FIRST_PORT + 1, LOW_COUNT, this.write.context.random, isFree)
    return offset === undefined ? undefined : FIRST_PORT + offset
  }
}

/** In a new Service, entries with one port number share a node port, whatever their protocols. */
function assignNew(spec: ServiceSpec, claims: Claims): readonly FieldError[] {
  const { ports = [] } = spec
  const shared = new Map<number, number>()
  for (const [index, entry] of ports.entries()) {
    if (!entry.nodePort && !getsNodePorts(spec)) continue
    const earlier = shared.get(entry.port)
    entry.nodePort ??=
      earlier ?? ports.find(({ port, nodePort }) => port === entry.port && nodePort)?.nodePort
    const objection = entry.nodePort && entry.nodePort !== earlier && claims.claim(entry.nodePort)
    if (objection) return [invalid(`spec.ports[${index}].nodePort`, entry.nodePort, objection)]
    entry.nodePort ??= claims.claimAny('nodePort')
    shared.set(entry.port, earlier ?? entry.nodePort)
  }
  return NO_ERRORS
}

function assignChanged(spec: ServiceSpec, old: ServiceSpec, claims: Claims): readonly FieldError[] {
  const held = new Set(nodePortsOf(old))
  const seen = new Set<string>()
  for (const [index, entry] of (spec.ports ?? []).entries()) {
    if (!entry.nodePort && !getsNodePorts(spec)) continue
    const objection = entry.nodePort && !held.has(entry.nodePort) && claims.claim(entry.nodePort)
    if (objection) return [invalid(`spec.ports[${index}].nodePort`, entry.nodePort, objection)]
    if (entry.nodePort) held.add(entry.nodePort)
    entry.nodePort ??= claims.claimAny('nodePort')
    const key = `{${entry.protocol} ${entry.nodePort}}`
    if (seen.has(key)) throw unclassified(`duplicate nodePort: ${key}`)
    seen.add(key)
  }
  return NO_ERRORS
}

export function allocateNodePorts(
  spec: ServiceSpec,
  old: ServiceSpec | undefined,
  write: Write,
): readonly FieldError[] {
  if (!mayHaveNodePorts(spec)) return NO_ERRORS
  const claims = new Claims(write, new Set([...nodePortsOf(spec), spec.healthCheckNodePort]))
  const errors = old ? assignChanged(spec, old, claims) : assignNew(spec, claims)
  if (errors.length > 0 || !hasHealthCheck(spec) || (old && hasHealthCheck(old))) return errors
  const wanted = spec.healthCheckNodePort
  const objection = wanted && claims.claim(wanted)
  if (objection)
    throw internalError(`failed to allocate requested HealthCheck NodePort ${wanted}: ${objection}`)
  spec.healthCheckNodePort ??= claims.claimAny('HealthCheck NodePort 0')
  return NO_ERRORS
}

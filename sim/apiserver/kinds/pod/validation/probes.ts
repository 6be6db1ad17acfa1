import { type Container, type Handler, PROBES, type Probe, PROBE_COUNTS } from '../spec/shapes.js'
import type { Findings } from '../../generic/findings.js'
import { checkPort } from '../../generic/ports.js'

const HANDLERS = ['exec', 'httpGet', 'tcpSocket', 'grpc', 'sleep'] as const
const HEADER_RULE =
  "a valid HTTP header must consist of alphanumeric characters or '-' (e.g. 'X-Header-Name', regex used for validation is '[-A-Za-z0-9]+')"

function checkAction(
  found: Findings,
  path: string,
  handler: Handler,
  type: (typeof HANDLERS)[number],
  graceSeconds: number,
): void {
  if (type === 'exec') {
    if (!handler.exec?.command) found.required(`${path}.command`)
  } else if (type === 'sleep') {
    const detail = `must be non-negative and less than terminationGracePeriodSeconds (${graceSeconds})`
    found.between(path, handler.sleep?.seconds, 0, graceSeconds, detail)
  } else checkPort(found, `${path}.port`, handler[type]?.port)
  if (type !== 'httpGet') return
  found.oneOf(`${path}.scheme`, handler.httpGet?.scheme, ['HTTP', 'HTTPS'])
  for (const { name } of handler.httpGet?.httpHeaders ?? [])
    if (!/^[-A-Za-z0-9]+$/.test(name)) found.invalid(`${path}.httpHeaders`, name, HEADER_RULE)
}

function checkHandler(found: Findings, path: string, handler: Handler, graceSeconds: number): void {
  const [type, ...others] = HANDLERS.filter((key) => handler[key])
  if (type) checkAction(found, `${path}.${type}`, handler, type, graceSeconds)
  else found.required(path, 'must specify a handler type')
  for (const other of others) found.forbidden(`${path}.${other}`, 'may not specify more than 1 handler type')
}

function checkProbe(found: Findings, path: string, probe: Probe, isReadiness: boolean): void {
  checkHandler(found, path, probe, 0)
  found.noneNegative(path, probe, PROBE_COUNTS)
  const [gracePath, seconds] = [`${path}.terminationGracePeriodSeconds`, probe.terminationGracePeriodSeconds]
  found.positive(gracePath, seconds)
  if (!isReadiness) found.between(`${path}.successThreshold`, probe.successThreshold, 1, 1, 'must be 1')
  else if (seconds !== undefined) found.invalid(gracePath, seconds, 'must not be set for readinessProbes')
}

/** Checks a container's lifecycle hooks and probes. */
export function checkProbes(found: Findings, path: string, container: Container, graceSeconds: number): void {
  for (const key of ['postStart', 'preStop'] as const) {
    const hook = container.lifecycle?.[key]
    if (hook) checkHandler(found, `${path}.lifecycle.${key}`, hook, graceSeconds)
  }
  for (const key of PROBES) {
    const probe = container[key]
    if (probe) checkProbe(found, `${path}.${key}`, probe, key === 'readinessProbe')
  }
}

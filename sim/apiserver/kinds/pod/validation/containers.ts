import { valueNotFound } from '../../../contract/field-error.js'
import { type Container, PROBES, type PodSpec, type Volume } from '../spec/shapes.js'
import { checkEnv } from './env.js'
import { checkProbes } from './probes.js'
import { checkResources } from './resources.js'
import { checkContainerSecurity } from './security.js'
import { checkMounts } from './volumes.js'
import type { Findings } from '../../generic/findings.js'
import { portNameObjections, checkPort, PROTOCOLS } from '../../generic/ports.js'

const NOT_EPHEMERAL = ['ports', 'resources', 'resizePolicy', 'restartPolicy', ...PROBES, 'lifecycle'] as const

interface Scope {
  readonly found: Findings
  readonly spec: PodSpec
  readonly volumes: ReadonlyMap<string, Volume>
  /** The names of the containers seen so far. */
  readonly names: Set<string>
}

function checkPorts(found: Findings, path: string, { ports }: Container): void {
  const names = new Set<string>()
  ports?.forEach(({ name, containerPort, hostPort, protocol }, index) => {
    const at = `${path}.ports[${index}]`
    if (name && portNameObjections(name).length === 0) found.unique(`${at}.name`, name, names)
    else found.format(`${at}.name`, name, portNameObjections)
    if (containerPort === 0) found.required(`${at}.containerPort`)
    else checkPort(found, `${at}.containerPort`, containerPort)
    checkPort(found, `${at}.hostPort`, hostPort)
    found.oneOf(`${at}.protocol`, protocol, PROTOCOLS)
  })
}

function checkHostPorts(found: Findings, path: string, containers: readonly Container[]): void {
  const taken = new Set<string>()
  containers.forEach(({ ports }, position) =>
    ports?.forEach(({ hostIP = '', protocol, hostPort }, index) => {
      const field = `${path}[${position}].ports[${index}].hostPort`
      if (hostPort) found.unique(field, `${protocol}/${hostIP}/${hostPort}`, taken)
    }),
  )
}

function checkResizePolicy({ found, spec }: Scope, path: string, { resizePolicy }: Container): void {
  const names = new Set<string>()
  resizePolicy?.forEach(({ resourceName, restartPolicy }, index) => {
    found.unique(`${path}[${index}]`, resourceName, names)
    if (resourceName) found.oneOf(path, resourceName, ['cpu', 'memory'])
    else found.required(path)
    if (restartPolicy) found.oneOf(path, restartPolicy, ['NotRequired', 'RestartContainer'])
    else found.required(path)
    if (spec.restartPolicy === 'Never' && restartPolicy !== 'NotRequired')
      found.invalid(path, restartPolicy, "must be 'NotRequired' when `restartPolicy` is 'Never'")
  })
}

function checkContainer(scope: Scope, path: string, container: Container): void {
  const { found, spec, names } = scope
  const { name, resources = {}, securityContext } = container
  found.requiredFormat(`${path}.name`, name)
  if (!container.image) found.required(`${path}.image`)
  found.oneOf(`${path}.terminationMessagePolicy`, container.terminationMessagePolicy, [
    'File',
    'FallbackToLogsOnError',
  ])
  checkPorts(found, path, container)
  checkEnv(found, path, container)
  checkMounts(found, path, container, scope.volumes)
  found.oneOf(`${path}.imagePullPolicy`, container.imagePullPolicy, ['Always', 'IfNotPresent', 'Never'])
  checkResources(found, `${path}.resources`, resources)
  resources.claims?.forEach((claim, index) => {
    if (spec.resourceClaims?.some((offered) => offered.name === claim.name)) return
    const error = valueNotFound(`${path}.resources.claims[${index}]`, claim.name)
    const offered = spec.resourceClaims?.map((other) => other.name).sort()
    const detail = `must be one of the names in pod.spec.resourceClaims${offered ? `: ${offered.join(', ')}` : ' which is empty'}`
    found.add({ ...error, message: `${error.message}: ${detail}` })
  })
  checkResizePolicy(scope, `${path}.resizePolicy`, container)
  if (securityContext) checkContainerSecurity(found, `${path}.securityContext`, securityContext, spec)
  if (name) found.unique(`${path}.name`, name, names)
}

function checkInitContainer({ found, spec }: Scope, path: string, container: Container): void {
  if (container.restartPolicy === 'Always')
    return checkProbes(found, path, container, spec.terminationGracePeriodSeconds ?? 0)
  for (const key of ['lifecycle', ...PROBES] as const)
    if (container[key])
      found.forbidden(`${path}.${key}`, 'may not be set for init containers without restartPolicy=Always')
}

function checkEphemeralContainer({ found, spec }: Scope, path: string, container: Container): void {
  const target = container.targetContainerName
  const isTarget = ({ name }: Container): boolean => name === target
  if (target && !spec.containers?.some(isTarget) && !spec.initContainers?.some(isTarget))
    found.add(valueNotFound(`${path}.targetContainerName`, target))
  for (const key of NOT_EPHEMERAL) {
    const isSet = key === 'resources' ? Object.keys(container.resources ?? {}).length > 0 : container[key]
    if (isSet) found.forbidden(`${path}.${key}`, 'cannot be set for an Ephemeral Container')
  }
}

export function checkContainers(
  found: Findings,
  path: string,
  spec: PodSpec,
  volumes: ReadonlyMap<string, Volume>,
): void {
  const scope = { found, spec, volumes, names: new Set<string>() }
  if (!spec.containers) found.required(`${path}.containers`)
  spec.containers?.forEach((container, index) => {
    const at = `${path}.containers[${index}]`
    checkContainer(scope, at, container)
    checkProbes(found, at, container, spec.terminationGracePeriodSeconds ?? 0)
  })
  checkHostPorts(found, `${path}.containers`, spec.containers ?? [])
  spec.initContainers?.forEach((container, index) => {
    checkContainer(scope, `${path}.initContainers[${index}]`, container)
    // They run one after another, so each has the host's ports to itself.
    checkHostPorts(found, `${path}.initContainers`, [container])
    checkInitContainer(scope, `${path}.initContainers[${index}]`, container)
  })
  spec.ephemeralContainers?.forEach((container, index) => {
    checkContainer(scope, `${path}.ephemeralContainers[${index}]`, container)
    checkEphemeralContainer(scope, `${path}.ephemeralContainers[${index}]`, container)
  })
}

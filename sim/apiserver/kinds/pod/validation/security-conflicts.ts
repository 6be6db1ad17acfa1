import { own, valueAt } from '../../../../../core/objects/json/fields.js'
import type { Labels } from '../../../../../core/objects/object.js'
import type { Findings } from '../../generic/findings.js'
import type { Container, PodSpec, Profile } from '../spec/shapes.js'

const IPC_SYSCTL = /^(kernel[./](sem$|shm|msg)|fs[./]mqueue[./])/
const LINUX_ONLY = ['appArmorProfile', 'seLinuxOptions', 'seccompProfile', 'runAsUser', 'runAsGroup']
const LINUX_ONLY_IN_PODS = [
  ...[...LINUX_ONLY, 'fsGroup', 'fsGroupChangePolicy', 'sysctls', 'supplementalGroups'],
  ...['supplementalGroupsPolicy', 'seLinuxChangePolicy'],
]
const LINUX_ONLY_IN_CONTAINERS = [
  ...[...LINUX_ONLY, 'capabilities', 'readOnlyRootFilesystem', 'privileged'],
  ...['allowPrivilegeEscalation', 'procMount'],
]

/** Every container, with the path of its security context. */
function contextsIn(path: string, spec: PodSpec): (readonly [string, Container])[] {
  const found: (readonly [string, Container])[] = []
  for (const list of ['initContainers', 'containers', 'ephemeralContainers'] as const)
    spec[list]?.forEach((each, index) => found.push([`${path}.${list}[${index}].securityContext`, each]))
  return found
}

const hostProcessOf = (holder: PodSpec | Container): unknown =>
  valueAt(holder.securityContext, 'windowsOptions', 'hostProcess')

function checkHostProcess(found: Findings, path: string, spec: PodSpec): void {
  const [ofPod, containers] = [hostProcessOf(spec), contextsIn(path, spec)]
  for (const [at, container] of containers) {
    const value = hostProcessOf(container)
    if (ofPod === undefined || value === undefined || value === ofPod) continue
    const detail = `pod hostProcess value must be identical if both are specified, was ${String(ofPod)}`
    found.invalid(`${at}.windowsOptions.hostProcess`, value, detail)
  }
  const count = containers.filter(([, each]) => hostProcessOf(each) ?? ofPod).length
  if (count === 0) return
  if (count < containers.length) {
    const detail =
      'If pod contains any hostProcess containers then all containers must be HostProcess containers'
    found.invalid(path, '', detail)
  }
  if (!spec.hostNetwork)
    found.invalid(
      `${path}.hostNetwork`,
      false,
      'hostNetwork must be true if pod contains any hostProcess containers',
    )
}

function checkSystem(found: Findings, path: string, spec: PodSpec): void {
  const system = valueAt(spec, 'os', 'name')
  if (system !== 'linux' && system !== 'windows') return
  const refusal = `${system === 'linux' ? 'windows options ' : ''}cannot be set for a ${system} pod`
  for (const [at, holder] of [[`${path}.securityContext`, spec] as const, ...contextsIn(path, spec)]) {
    const linuxOnly = holder === spec ? LINUX_ONLY_IN_PODS : LINUX_ONLY_IN_CONTAINERS
    for (const key of system === 'linux' ? ['windowsOptions'] : linuxOnly)
      if (valueAt(holder.securityContext, key) !== undefined) found.forbidden(`${at}.${key}`, refusal)
  }
  for (const key of system === 'windows' ? ['hostUsers', 'hostPID', 'hostIPC', 'shareProcessNamespace'] : [])
    if (valueAt(spec, key) !== undefined) found.forbidden(`${path}.${key}`, refusal)
}

/** Settings that are each valid, and cannot hold together. */
export function checkSecurityConflicts(found: Findings, path: string, spec: PodSpec): void {
  spec.securityContext?.sysctls?.forEach(({ name = '' }, index) => {
    const shared = /^net[./]/.test(name) ? 'hostNetwork' : IPC_SYSCTL.test(name) ? 'hostIPC' : undefined
    if (!shared || !spec[shared]) return
    const field = `${path}.securityContext.sysctls[${index}].name`
    found.invalid(field, name, `may not be specified when '${shared}' is true`)
  })
  checkHostProcess(found, path, spec)
  checkSystem(found, path, spec)
}

function checkAgreement(
  found: Findings,
  path: string,
  system: 'seccomp' | 'apparmor',
  { type, localhostProfile }: Partial<Profile> = {},
  annotation: string | undefined,
): void {
  if (!type || annotation === undefined) return
  const differs = (field: string, what: string): void =>
    found.forbidden(`${path}.${field}`, `${system} ${what} in annotation and field must match`)
  const isDefault =
    annotation === 'runtime/default' || (system === 'seccomp' && annotation === 'docker/default')
  const annotated = isDefault ? 'RuntimeDefault' : annotation === 'unconfined' ? 'Unconfined' : undefined
  if (type !== (annotation.startsWith('localhost/') ? 'Localhost' : annotated)) differs('type', 'type')
  else if (type === 'Localhost' && annotation !== `localhost/${localhostProfile}`)
    differs('localhostProfile', 'profile')
}

/** A new pod or a template may give a profile both as a field and as an annotation, if they are the same. */
export function checkProfileAnnotations(
  found: Findings,
  path: string,
  annotations: Labels | undefined,
  spec: PodSpec,
): void {
  if (!annotations) return
  const ofPod = own(annotations, 'seccomp.security.alpha.kubernetes.io/pod')
  const { seccompProfile, appArmorProfile } = spec.securityContext ?? {}
  checkAgreement(found, `${path}.securityContext.seccompProfile`, 'seccomp', seccompProfile, ofPod)
  for (const [at, { name, securityContext = {} }] of contextsIn(path, spec)) {
    const seccomp = own(annotations, `container.seccomp.security.alpha.kubernetes.io/${name}`)
    checkAgreement(found, `${at}.seccompProfile`, 'seccomp', securityContext.seccompProfile, seccomp)
    if (valueAt(spec, 'os', 'name') === 'windows') continue
    const appArmor = own(annotations, `container.apparmor.security.beta.kubernetes.io/${name}`)
    const profile = securityContext.appArmorProfile ?? appArmorProfile
    checkAgreement(found, `${at}.appArmorProfile`, 'apparmor', profile, appArmor)
  }
}

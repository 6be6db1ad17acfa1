import { Verbatim } from '../../../contract/field-error.js'
import type { PodSpec, Profile, SecurityContext } from '../spec/shapes.js'
import type { Findings } from '../../generic/findings.js'
import { checkSecurityConflicts } from './security-conflicts.js'

const MAX_ID = 2 ** 31 - 1
const PROFILE_TYPES = ['Localhost', 'RuntimeDefault', 'Unconfined']
const SYSCTL = '^([a-z0-9]([-_a-z0-9]*[a-z0-9])?[\\./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?$'
const SYSCTL_NAME = new RegExp(SYSCTL)

function checkProfile(
  found: Findings,
  path: string,
  { type, localhostProfile }: Profile,
  system: 'seccomp' | 'AppArmor',
): void {
  const field = `${path}.localhostProfile`
  if (type) found.oneOf(`${path}.type`, type, PROFILE_TYPES)
  else
    found.required(
      `${path}.type`,
      `type is required when ${system === 'seccomp' ? system : 'appArmor'}Profile is set`,
    )
  if (localhostProfile === undefined) {
    if (type === 'Localhost') found.required(field, `must be set when ${system} type is Localhost`)
  } else if (type !== 'Localhost') {
    const shown =
      system === 'seccomp'
        ? new Verbatim({ Type: type, LocalhostProfile: localhostProfile })
        : localhostProfile
    found.invalid(field, shown, `can only be set when ${system} type is Localhost`)
  } else if (system === 'seccomp') found.relativePath(field, localhostProfile)
}

function checkShared(found: Findings, path: string, context: SecurityContext): void {
  for (const key of ['fsGroup', 'runAsUser', 'runAsGroup'] as const)
    found.between(`${path}.${key}`, context[key], 0, MAX_ID)
  if (context.seccompProfile) checkProfile(found, `${path}.seccompProfile`, context.seccompProfile, 'seccomp')
  if (context.appArmorProfile)
    checkProfile(found, `${path}.appArmorProfile`, context.appArmorProfile, 'AppArmor')
}

export function checkContainerSecurity(
  found: Findings,
  path: string,
  context: SecurityContext,
  spec: PodSpec,
): void {
  checkShared(found, path, context)
  found.oneOf(`${path}.procMount`, context.procMount, ['Default', 'Unmasked'])
  if (context.procMount === 'Unmasked' && spec.hostUsers !== false)
    found.invalid(`${path}.procMount`, context.procMount, '`hostUsers` must be false to use `Unmasked`')
  if (context.allowPrivilegeEscalation !== false) return
  const detail = 'cannot set `allowPrivilegeEscalation` to false and'
  if (context.privileged) found.invalid(path, new Verbatim(context), `${detail} \`privileged\` to true`)
  if (context.capabilities?.add?.includes('CAP_SYS_ADMIN'))
    found.invalid(path, new Verbatim(context), `${detail} \`capabilities.Add\` CAP_SYS_ADMIN`)
}

export function checkPodSecurity(found: Findings, specPath: string, spec: PodSpec): void {
  const path = `${specPath}.securityContext`
  const context = spec.securityContext ?? {}
  checkShared(found, path, context)
  context.supplementalGroups?.forEach((id, index) =>
    found.between(`${path}.supplementalGroups[${index}]`, id, 0, MAX_ID),
  )
  if (spec.shareProcessNamespace && spec.hostPID)
    found.invalid(
      `${path}.shareProcessNamespace`,
      true,
      'ShareProcessNamespace and HostPID cannot both be enabled',
    )
  const names = new Set<string>()
  context.sysctls?.forEach(({ name }, index) => {
    const field = `${path}.sysctls[${index}].name`
    if (!name) found.required(field)
    else if (name.length <= 253 && SYSCTL_NAME.test(name)) found.unique(field, name, names)
    else found.invalid(field, name, `must have at most 253 characters and match regex ${SYSCTL}`)
  })
  found.oneOf(`${path}.fsGroupChangePolicy`, context.fsGroupChangePolicy, ['Always', 'OnRootMismatch'])
  found.oneOf(`${path}.supplementalGroupsPolicy`, context.supplementalGroupsPolicy, ['Merge', 'Strict'])
  found.oneOf(`${path}.seLinuxChangePolicy`, context.seLinuxChangePolicy, ['Recursive'])
  checkSecurityConflicts(found, specPath, spec)
  if (spec.hostUsers !== false) return
  for (const key of ['hostNetwork', 'hostPID', 'hostIPC'] as const) {
    const shown = key === 'hostNetwork' ? key : `H${key.slice(1)}`
    if (spec[key]) found.forbidden(`${specPath}.${shown}`, 'when `hostUsers` is false')
  }
}

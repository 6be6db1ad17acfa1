import { capabilitiesBeyond, unconfinedSeccomp } from './baseline.js'
import {
  type Check,
  containersWhere,
  naming,
  offendersAmong,
  settersOf,
  type Subject,
  using,
} from './check.js'

const ALLOWED_VOLUMES = [
  ...['configMap', 'csi', 'downwardAPI', 'emptyDir', 'ephemeral', 'image', 'persistentVolumeClaim'],
  ...['projected', 'secret'],
]

/** Windows has none of Linux's controls, which the standard has known since 1.25. */
const isExcused = ({ spec, minor }: Subject): boolean => minor >= 25 && spec.os?.name === 'windows'

export const privilegeEscalation: Check = (subject) => {
  const who = containersWhere(subject, (context) => context.allowPrivilegeEscalation !== false)
  if (!who || isExcused(subject)) return undefined
  const detail = `${who} must set securityContext.allowPrivilegeEscalation=false`
  return { reason: 'allowPrivilegeEscalation != false', detail }
}

export const keptCapabilities: Check = (subject) => {
  const who = containersWhere(subject, ({ capabilities }) => !capabilities?.drop?.includes('ALL'))
  const faults = [
    who && `${who} must set securityContext.capabilities.drop=["ALL"]`,
    capabilitiesBeyond(subject, ['NET_BIND_SERVICE']),
  ].filter(Boolean)
  if (faults.length === 0 || isExcused(subject)) return undefined
  return { reason: 'unrestricted capabilities', detail: faults.join('; ') }
}

export const volumeTypes: Check = ({ spec: { volumes = [] } }) => {
  const found = offendersAmong(volumes, (volume) =>
    Object.keys(volume).filter((key) => key !== 'name' && !ALLOWED_VOLUMES.includes(key)),
  )
  if (!found) return undefined
  const detail = `${using('volume', found.names)} ${naming('restricted volume type', found.values)}`
  return { reason: 'restricted volume types', detail }
}

export const nonRoot: Check = (subject) => {
  const reason = 'runAsNonRoot != true'
  const setters = settersOf(subject, ({ runAsNonRoot }) => runAsNonRoot === false)
  if (setters) return { reason, detail: `${setters.who} must not set securityContext.runAsNonRoot=false` }
  const silent = containersWhere(subject, ({ runAsNonRoot }) => !runAsNonRoot)
  if (!silent || subject.spec.securityContext?.runAsNonRoot) return undefined
  return { reason, detail: `pod or ${silent} must set securityContext.runAsNonRoot=true` }
}

export const rootUser: Check = (subject) => {
  const setters = settersOf(subject, ({ runAsUser }) => runAsUser === 0)
  return setters && { reason: 'runAsUser=0', detail: `${setters.who} must not set runAsUser=0` }
}

export const requiredSeccomp: Check = (subject) => {
  if (isExcused(subject)) return undefined
  const unconfined = unconfinedSeccomp(subject)
  const silent = containersWhere(subject, ({ seccompProfile }) => !seccompProfile)
  if (unconfined || !silent || subject.spec.securityContext?.seccompProfile) return unconfined
  const detail = `pod or ${silent} must set securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost"`
  return { reason: 'seccompProfile', detail }
}

import type { Container } from '../../../core/kinds/index.js'
import { own } from '../../../core/objects/json/fields.js'
import { quote } from '../contract/field-error.js'
import {
  type Check,
  containersWhere,
  distinct,
  naming,
  offendersAmong,
  plural,
  quoted,
  settersOf,
  type Subject,
  using,
} from './check.js'

const DEFAULT_CAPABILITIES = [
  ...['AUDIT_WRITE', 'CHOWN', 'DAC_OVERRIDE', 'FOWNER', 'FSETID', 'KILL', 'MKNOD', 'NET_BIND_SERVICE'],
  ...['SETFCAP', 'SETGID', 'SETPCAP', 'SETUID', 'SYS_CHROOT'],
]

/** Each with the minor version that first allowed it. */
const SAFE_SYSCTLS = {
  'kernel.shm_rmid_forced': 0,
  'net.ipv4.ip_local_port_range': 0,
  'net.ipv4.tcp_syncookies': 0,
  'net.ipv4.ping_group_range': 0,
  'net.ipv4.ip_unprivileged_port_start': 0,
  'net.ipv4.ip_local_reserved_ports': 27,
  'net.ipv4.tcp_keepalive_time': 29,
  'net.ipv4.tcp_fin_timeout': 29,
  'net.ipv4.tcp_keepalive_intvl': 29,
  'net.ipv4.tcp_keepalive_probes': 29,
  'net.ipv4.tcp_rmem': 32,
  'net.ipv4.tcp_wmem': 32,
}
const SAFE_SELINUX_TYPES = { container_t: 0, container_init_t: 0, container_kvm_t: 0, container_engine_t: 31 }

const isAllowed = (since: Readonly<Record<string, number>>, name: string, minor: number): boolean =>
  (own(since, name) ?? NaN) <= minor

const isUnconfined = (profile: { readonly type: string } | undefined): boolean =>
  profile !== undefined && profile.type !== 'RuntimeDefault' && profile.type !== 'Localhost'

function annotationsWhere(
  { annotations }: Subject,
  isForbidden: (key: string, value: string) => boolean,
): string[] {
  const found = Object.entries(annotations).filter(([key, value]) => isForbidden(key, value))
  return distinct(found.map(([key, value]) => `${key}=${quote(value)}`))
}

export const appArmor: Check = (subject) => {
  const setters = settersOf(subject, ({ appArmorProfile }) => isUnconfined(appArmorProfile))
  const annotations = annotationsWhere(
    subject,
    (key, value) =>
      key.startsWith('container.apparmor.security.beta.kubernetes.io/') &&
      !/^($|runtime\/default$|localhost\/)/.test(value),
  )
  const types = distinct(setters?.contexts.map((each) => each.appArmorProfile?.type ?? '') ?? [])
  const values = [...types, ...annotations]
  if (values.length === 0) return undefined
  const who = [setters?.who, annotations.length > 0 && plural('annotation', annotations)].filter(Boolean)
  return {
    reason: plural('forbidden AppArmor profile', values),
    detail: `${who.join(' and ')} must not set AppArmor profile type to ${quoted(values)}`,
  }
}

export function capabilitiesBeyond({ containers }: Subject, allowed: readonly string[]): string | undefined {
  const found = offendersAmong(
    containers,
    ({ securityContext }) =>
      securityContext?.capabilities?.add?.filter((name) => !allowed.includes(name)) ?? [],
  )
  return (
    found &&
    `${naming('container', found.names)} must not include ${quoted(found.values)} in securityContext.capabilities.add`
  )
}

export const addedCapabilities: Check = (subject) => {
  const detail = capabilitiesBeyond(subject, DEFAULT_CAPABILITIES)
  return detail ? { reason: 'non-default capabilities', detail } : undefined
}

export const hostNamespaces: Check = ({ spec }) => {
  const shared = (['hostNetwork', 'hostPID', 'hostIPC'] as const).filter((field) => spec[field])
  if (shared.length === 0) return undefined
  return { reason: 'host namespaces', detail: shared.map((field) => `${field}=true`).join(', ') }
}

export const hostPaths: Check = ({ spec: { volumes = [] } }) => {
  const names = volumes.filter(({ hostPath }) => hostPath).map(({ name }) => name)
  return names.length > 0 ? { reason: 'hostPath volumes', detail: naming('volume', names) } : undefined
}

export const hostPorts: Check = ({ containers }) => {
  const found = offendersAmong(containers, ({ ports = [] }) =>
    ports.flatMap(({ hostPort }) => (hostPort ? [String(hostPort)] : [])),
  )
  if (!found) return undefined
  const ports = `${plural('hostPort', found.values)} ${found.values.join(', ')}`
  return { reason: 'hostPort', detail: `${using('container', found.names)} ${ports}` }
}

const hostsCalledBy = ({ livenessProbe, readinessProbe, startupProbe, lifecycle }: Container): string[] =>
  [livenessProbe, readinessProbe, startupProbe, lifecycle?.postStart, lifecycle?.preStop].flatMap((handler) =>
    [handler?.httpGet?.host, handler?.tcpSocket?.host].flatMap((host) => (host ? [host] : [])),
  )

export const probedHosts: Check = ({ containers, minor }) => {
  const found = minor >= 34 ? offendersAmong(containers, hostsCalledBy) : undefined
  const reason = 'probe or lifecycle host'
  return (
    found && {
      reason,
      detail: `${using('container', distinct(found.names))} ${naming(reason, found.values)}`,
    }
  )
}

export const privileged: Check = (subject) => {
  const who = containersWhere(subject, (context) => context.privileged === true)
  if (!who) return undefined
  return { reason: 'privileged', detail: `${who} must not set securityContext.privileged=true` }
}

export const procMount: Check = ({ containers }) => {
  const found = offendersAmong(containers, ({ securityContext: { procMount = 'Default' } = {} }) =>
    procMount === 'Default' ? [] : [procMount],
  )
  if (!found) return undefined
  const detail = `${naming('container', found.names)} must not set securityContext.procMount to ${quoted(found.values)}`
  return { reason: 'procMount', detail }
}

export const seLinux: Check = (subject) => {
  const isForbidden = (type: string): boolean => !!type && !isAllowed(SAFE_SELINUX_TYPES, type, subject.minor)
  const setters = settersOf(
    subject,
    ({ seLinuxOptions: { type = '', user, role } = {} }) => isForbidden(type) || !!user || !!role,
  )
  if (!setters) return undefined
  const options = setters.contexts.map(({ seLinuxOptions = {} }) => seLinuxOptions)
  const types = distinct(options.map(({ type = '' }) => type).filter(isForbidden))
  const fields = (['user', 'role'] as const).filter((field) => options.some((each) => each[field]))
  const faults = [
    ...(types.length > 0 ? [naming('type', types)] : []),
    ...fields.map((field) => `${field} may not be set`),
  ]
  const detail = `${setters.who} set forbidden securityContext.seLinuxOptions: ${faults.join('; ')}`
  return { reason: 'seLinuxOptions', detail }
}

const seccompAnnotations: Check = (subject) => {
  const keys = [
    'seccomp.security.alpha.kubernetes.io/pod',
    ...subject.containers.map(({ name }) => `container.seccomp.security.alpha.kubernetes.io/${name}`),
  ]
  const found = annotationsWhere(
    subject,
    (key, value) => keys.includes(key) && !/^((runtime|docker)\/default$|localhost\/)/.test(value),
  )
  if (found.length === 0) return undefined
  return { reason: 'seccompProfile', detail: `forbidden ${plural('annotation', found)} ${found.join(', ')}` }
}

export const unconfinedSeccomp: Check = (subject) => {
  if (subject.minor < 19) return seccompAnnotations(subject)
  const setters = settersOf(subject, ({ seccompProfile }) => isUnconfined(seccompProfile))
  if (!setters) return undefined
  const types = distinct(setters.contexts.map(({ seccompProfile }) => seccompProfile?.type ?? ''))
  const detail = `${setters.who} must not set securityContext.seccompProfile.type to ${quoted(types)}`
  return { reason: 'seccompProfile', detail }
}

export const sysctls: Check = ({ spec, minor }) => {
  const names = spec.securityContext?.sysctls?.map(({ name }) => name) ?? []
  const unsafe = names.filter((name) => !isAllowed(SAFE_SYSCTLS, name, minor))
  return unsafe.length > 0 ? { reason: 'forbidden sysctls', detail: unsafe.join(', ') } : undefined
}

export const hostProcess: Check = (subject) => {
  const setters = settersOf(subject, ({ windowsOptions }) => windowsOptions?.hostProcess === true)
  if (!setters) return undefined
  const detail = `${setters.who} must not set securityContext.windowsOptions.hostProcess=true`
  return { reason: 'hostProcess', detail }
}

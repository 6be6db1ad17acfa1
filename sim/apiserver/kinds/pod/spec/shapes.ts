import type { Labels } from '../../../../../core/objects/object.js'
import type { Expression } from '../../generic/label-selector.js'
import type { LabelSelector } from '../../../../../core/objects/selectors.js'
import type { ClaimSpec } from '../../storage/claim-spec.js'

// The parts of a decoded pod that its rules read. Decoding has checked the types, and has left out zero values.

/** A struct whose fields are read by names from a table. */
export type Struct = Record<string, unknown>
export type Quantities = Record<string, string>

export interface Resources {
  limits?: Quantities
  requests?: Quantities
  claims?: { name: string }[]
}

export interface Handler {
  exec?: { command?: string[] }
  httpGet?: { path?: string; port: number | string; scheme?: string; httpHeaders?: { name: string }[] }
  tcpSocket?: { port: number | string }
  grpc?: { port: number; service: string | null }
  sleep?: { seconds: number }
}

export const PROBE_COUNTS = [
  'initialDelaySeconds',
  'timeoutSeconds',
  'periodSeconds',
  'successThreshold',
  'failureThreshold',
] as const

export interface Probe extends Handler, Partial<Record<(typeof PROBE_COUNTS)[number], number>> {
  terminationGracePeriodSeconds?: number
}

export interface FieldSource {
  fieldRef?: { apiVersion?: string; fieldPath: string }
  resourceFieldRef?: { containerName?: string; resource: string; divisor: string }
}

export interface EnvSource extends FieldSource {
  configMapKeyRef?: { name?: string; key: string }
  secretKeyRef?: { name?: string; key: string }
  fileKeyRef?: Struct
}

export interface Profile {
  type: string
  localhostProfile?: string
}

export interface SecurityContext {
  runAsUser?: number
  runAsGroup?: number
  seccompProfile?: Profile
  appArmorProfile?: Profile
  privileged?: boolean
  allowPrivilegeEscalation?: boolean
  capabilities?: { add?: string[] }
  procMount?: string
  fsGroup?: number
  fsGroupChangePolicy?: string
  supplementalGroups?: number[]
  supplementalGroupsPolicy?: string
  seLinuxChangePolicy?: string
  sysctls?: { name: string }[]
}

export interface Mount {
  name: string
  mountPath: string
  readOnly?: boolean
  recursiveReadOnly?: string
  subPath?: string
  subPathExpr?: string
  mountPropagation?: string
}

export interface Container {
  name: string
  image?: string
  imagePullPolicy?: string
  terminationMessagePath?: string
  terminationMessagePolicy?: string
  ports?: { name?: string; hostPort?: number; containerPort: number; protocol?: string; hostIP?: string }[]
  env?: { name: string; value?: string; valueFrom?: EnvSource }[]
  envFrom?: { prefix?: string; configMapRef?: { name?: string }; secretRef?: { name?: string } }[]
  resources?: Resources
  resizePolicy?: { resourceName: string; restartPolicy: string }[]
  restartPolicy?: string
  restartPolicyRules?: Struct[]
  volumeMounts?: Mount[]
  volumeDevices?: { name: string; devicePath: string }[]
  livenessProbe?: Probe
  readinessProbe?: Probe
  startupProbe?: Probe
  lifecycle?: { postStart?: Handler; preStop?: Handler; stopSignal?: string }
  securityContext?: SecurityContext
  targetContainerName?: string
}

export interface Files {
  name?: string
  defaultMode?: number
  items?: (FieldSource & { key?: string; path: string; mode?: number })[]
}

export interface Projection {
  secret?: Files
  configMap?: Files
  downwardAPI?: Files
  serviceAccountToken?: { expirationSeconds?: number; path: string }
  clusterTrustBundle?: Struct
  podCertificate?: Struct
}

export interface Volume extends Struct {
  name: string
  hostPath?: { path: string; type?: string }
  emptyDir?: { sizeLimit?: string }
  csi?: { driver: string }
  nfs?: { path: string }
  secret?: Files
  configMap?: Files
  downwardAPI?: Files
  projected?: { defaultMode?: number; sources: Projection[] | null }
  ephemeral?: { volumeClaimTemplate?: { spec: ClaimSpec } }
}

export interface NodeTerm {
  matchExpressions?: Expression[]
  matchFields?: Expression[]
}

export interface PodTerm {
  labelSelector?: LabelSelector
  namespaceSelector?: LabelSelector
  namespaces?: string[]
  topologyKey: string
  matchLabelKeys?: string[]
  mismatchLabelKeys?: string[]
}

export interface PodAffinity {
  requiredDuringSchedulingIgnoredDuringExecution?: PodTerm[]
  preferredDuringSchedulingIgnoredDuringExecution?: { weight: number; podAffinityTerm: PodTerm }[]
}

export interface Affinity {
  nodeAffinity?: {
    requiredDuringSchedulingIgnoredDuringExecution?: { nodeSelectorTerms: NodeTerm[] | null }
    preferredDuringSchedulingIgnoredDuringExecution?: { weight: number; preference: NodeTerm }[]
  }
  podAffinity?: PodAffinity
  podAntiAffinity?: PodAffinity
}

export interface Spread extends PodTerm {
  maxSkew: number
  whenUnsatisfiable: string
  minDomains?: number
  nodeAffinityPolicy?: string
  nodeTaintsPolicy?: string
}

export interface Toleration {
  key?: string
  operator?: string
  value?: string
  effect?: string
  tolerationSeconds?: number
}

export interface PodSpec {
  containers: Container[] | null
  initContainers?: Container[]
  ephemeralContainers?: Container[]
  volumes?: Volume[]
  restartPolicy?: string
  terminationGracePeriodSeconds?: number
  activeDeadlineSeconds?: number
  dnsPolicy?: string
  dnsConfig?: { nameservers?: string[]; searches?: string[]; options?: { name?: string }[] }
  serviceAccountName?: string
  serviceAccount?: string
  securityContext?: SecurityContext
  hostNetwork?: boolean
  hostPID?: boolean
  hostIPC?: boolean
  hostUsers?: boolean
  shareProcessNamespace?: boolean
  hostname?: string
  hostnameOverride?: string
  subdomain?: string
  hostAliases?: { ip: string; hostnames?: string[] }[]
  enableServiceLinks?: boolean
  nodeName?: string
  nodeSelector?: Labels
  affinity?: Affinity
  tolerations?: Toleration[]
  topologySpreadConstraints?: Spread[]
  schedulerName?: string
  schedulingGates?: { name: string }[]
  readinessGates?: { conditionType: string }[]
  priorityClassName?: string
  priority?: number
  preemptionPolicy?: string
  runtimeClassName?: string
  overhead?: Quantities
  resources?: Resources
  resourceClaims?: { name: string; resourceClaimName?: string; resourceClaimTemplateName?: string }[]
  os?: { name: string }
}

export interface PodStatus {
  phase?: string
  qosClass?: string
  observedGeneration?: number
  conditions?: (Struct & { type: string; status: string; observedGeneration?: number })[]
  nominatedNodeName?: string
  podIP?: string
  podIPs?: { ip: string }[]
  hostIP?: string
  hostIPs?: { ip: string }[]
}

export const CONTAINER_LISTS = ['containers', 'initContainers', 'ephemeralContainers'] as const
export const PROBES = ['livenessProbe', 'readinessProbe', 'startupProbe'] as const

export const specOf = (pod: Readonly<Struct>): PodSpec => pod.spec as PodSpec
export const statusOf = (pod: Readonly<Struct>): PodStatus => (pod.status ?? {}) as PodStatus

/** The containers that count for resources and scheduling, which ephemeral ones do not. */
export const lastingContainers = ({ containers, initContainers }: PodSpec): readonly Container[] =>
  initContainers ? [...(containers ?? []), ...initContainers] : (containers ?? [])

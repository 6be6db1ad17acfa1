import type { KubeObject } from '../../../../core/objects/object.js'
import { formatTime } from '../../../../core/objects/text/time.js'
import { dnsSubdomainObjections, qualifiedNameObjections } from '../../validation/names.js'
import { qosClassOf } from './spec/pod-resources.js'
import { type PodSpec, type PodStatus, specOf, statusOf } from './spec/shapes.js'
import { addressObjections } from '../service/addresses.js'
import type { Findings } from '../generic/findings.js'

const NOT_NEGATIVE = 'must be a non-negative integer'

interface ConditionText {
  readonly type: string
  readonly status: string
  readonly reason?: string
  readonly message?: string
}

/** The status with a condition that the server sets. Its time moves only if its status does. */
export function withCondition(status: PodStatus, condition: ConditionText, nowMs: number): PodStatus {
  const conditions = status.conditions ?? []
  const old = conditions.find(({ type }) => type === condition.type)
  const lastTransitionTime = old?.status === condition.status ? old.lastTransitionTime : formatTime(nowMs)
  const next = { ...condition, lastProbeTime: null, lastTransitionTime }
  return {
    ...status,
    conditions: old ? conditions.map((other) => (other === old ? next : other)) : [...conditions, next],
  }
}

export function initialStatus(spec: PodSpec, nowMs: number): PodStatus {
  const status = { phase: 'Pending', qosClass: qosClassOf(spec) }
  if (!spec.schedulingGates) return status
  const message = 'Scheduling is blocked due to non-empty scheduling gates'
  return withCondition(
    status,
    { type: 'PodScheduled', status: 'False', reason: 'SchedulingGated', message },
    nowMs,
  )
}

/** `podIP` is the first of `podIPs`, and wins where they differ. */
export function alignAddresses(status: PodStatus): void {
  const ip = status.podIP ?? status.podIPs?.[0]?.ip
  if (!ip) return
  status.podIP = ip
  if (status.podIPs?.[0]?.ip !== ip) status.podIPs = [{ ip }]
}

/** A client that does not know the QoS class or the observed generations cannot clear them. */
export function withKeptFields(status: PodStatus, old: PodStatus): PodStatus {
  const kept = {
    ...status,
    qosClass: status.qosClass ?? old.qosClass,
    observedGeneration: status.observedGeneration ?? old.observedGeneration,
  }
  kept.conditions = status.conditions?.map((condition) => ({
    ...condition,
    observedGeneration:
      condition.observedGeneration ??
      old.conditions?.find(({ type }) => type === condition.type)?.observedGeneration,
  }))
  return kept
}

export function checkStatus(found: Findings, pod: KubeObject, old: KubeObject): void {
  const status = statusOf(pod)
  status.conditions?.forEach(({ type, observedGeneration }, index) => {
    found.format(`status.conditions[${index}].Type`, type, qualifiedNameObjections)
    found.atLeast(`status.conditions[${index}].observedGeneration`, observedGeneration, 0, NOT_NEGATIVE)
  })
  found.format('status.nominatedNodeName', status.nominatedNodeName, dnsSubdomainObjections)
  found.atLeast('status.observedGeneration', status.observedGeneration, 0, NOT_NEGATIVE)
  found.unchanged('status.qosClass', status.qosClass, statusOf(old).qosClass)
  if (status.hostIPs && status.hostIPs[0]?.ip !== status.hostIP)
    found.invalid('status.hostIPs[0].ip', status.hostIPs[0]?.ip, 'must be equal to `hostIP`')
  for (const list of ['podIPs', 'hostIPs'] as const) {
    const addresses = status[list]?.map(({ ip }) => ip) ?? []
    found.formatEach(`status.${list}`, addresses, addressObjections)
    if (new Set(addresses.map((ip) => ip.includes(':'))).size === addresses.length) continue
    const shown = addresses.map((IP) => ({ IP }))
    found.invalid(`status.${list}`, shown, 'may specify no more than one IP for each IP family')
  }
}

export const hasFinished = (pod: KubeObject): boolean =>
  ['Succeeded', 'Failed'].includes(statusOf(pod).phase ?? '')

/** Only a pod that a kubelet may be running is waited for. */
export function gracePeriodSeconds(pod: KubeObject, requestedSeconds: number | undefined): number {
  const { nodeName, terminationGracePeriodSeconds = 0 } = specOf(pod)
  return nodeName && !hasFinished(pod) ? (requestedSeconds ?? terminationGracePeriodSeconds) : 0
}

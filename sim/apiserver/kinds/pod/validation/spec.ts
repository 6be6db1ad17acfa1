import { own } from '../../../../../core/objects/json/fields.js'
import type { Labels } from '../../../../../core/objects/object.js'
import { validateLabels } from '../../../validation/metadata.js'
import {
  dnsLabelObjections,
  dnsSubdomainObjections,
  qualifiedNameObjections,
} from '../../../validation/names.js'
import { addressObjections } from '../../service/addresses.js'
import { MIRROR_ANNOTATION } from './mirror.js'
import type { PodSpec } from '../spec/shapes.js'
import { checkContainers } from './containers.js'
import { checkPodResources } from './resources.js'
import { checkScheduling, checkTolerations } from './scheduling.js'
import { checkPodSecurity } from './security.js'
import { checkVolumes } from './volumes.js'
import type { Findings } from '../../generic/findings.js'

const DELETION_COST = 'controller.kubernetes.io/pod-deletion-cost'

function checkDns(found: Findings, specPath: string, { dnsPolicy, dnsConfig }: PodSpec): void {
  const path = `${specPath}.dnsConfig`
  if (dnsPolicy === 'None' && !dnsConfig)
    found.required(path, 'must provide `dnsConfig` when `dnsPolicy` is None')
  if (!dnsConfig) return
  const { nameservers = [], searches = [], options = [] } = dnsConfig
  if (dnsPolicy === 'None' && nameservers.length === 0)
    return found.required(
      `${path}.nameservers`,
      'must provide at least one DNS nameserver when `dnsPolicy` is None',
    )
  if (nameservers.length > 3)
    found.invalid(`${path}.nameservers`, nameservers, 'must not have more than 3 nameservers')
  found.formatEach(`${path}.nameservers`, nameservers, addressObjections)
  if (searches.length > 32)
    found.invalid(`${path}.searches`, searches, 'must not have more than 32 search paths')
  searches.forEach((domain, index) => {
    // A search domain may also hold underscores, and end with a dot.
    const plain = domain
      .replace(/\.$/, '')
      .replace(/(^|\.)_/g, '$1')
      .replaceAll('_', '-')
    if (domain !== '.')
      found.format(`${path}.searches[${index}]`, domain, () => dnsSubdomainObjections(plain))
  })
  options.forEach(({ name }, index) => {
    if (!name) found.required(`${path}.options[${index}]`, 'must not be empty')
  })
}

function checkHostNetwork(found: Findings, path: string, { containers }: PodSpec, isPod: boolean): void {
  containers?.forEach(({ ports }, position) =>
    ports?.forEach(({ hostPort = 0, containerPort }, index) => {
      if (hostPort === containerPort || (hostPort === 0 && !isPod)) return
      const field = `${path}.containers[${position}].ports[${index}].hostPort`
      found.invalid(field, hostPort, 'must match `containerPort` when `hostNetwork` is true')
    }),
  )
}

function checkClaims(found: Findings, path: string, { resourceClaims }: PodSpec): void {
  const names = new Set<string>()
  resourceClaims?.forEach((claim, index) => {
    const at = `${path}.resourceClaims[${index}]`
    found.requiredFormat(`${at}.name`, claim.name)
    if (claim.name) found.unique(`${at}.name`, claim.name, names)
    const given = (['resourceClaimName', 'resourceClaimTemplateName'] as const).filter(
      (key) => claim[key] !== undefined,
    )
    if (given.length === 0)
      found.invalid(at, claim, 'must specify one of: `resourceClaimName`, `resourceClaimTemplateName`')
    if (given.length === 2)
      found.invalid(
        at,
        claim,
        'at most one of `resourceClaimName` or `resourceClaimTemplateName` may be specified',
      )
    for (const key of given) found.format(`${at}.${key}`, claim[key], dnsSubdomainObjections)
  })
}

/** Checks the spec of a pod or of a pod template, after defaults. */
export function checkPodSpec(found: Findings, path: string, spec: PodSpec, isPod: boolean): void {
  const volumes = checkVolumes(found, `${path}.volumes`, spec.volumes ?? [])
  checkClaims(found, path, spec)
  checkContainers(found, path, spec, volumes)
  if (spec.resources) checkPodResources(found, `${path}.resources`, spec)
  if (spec.hostNetwork) checkHostNetwork(found, path, spec, isPod)
  found.oneOf(`${path}.restartPolicy`, spec.restartPolicy, ['Always', 'OnFailure', 'Never'])
  found.oneOf(`${path}.dnsPolicy`, spec.dnsPolicy, [
    'ClusterFirstWithHostNet',
    'ClusterFirst',
    'Default',
    'None',
  ])
  found.add(validateLabels(spec.nodeSelector, `${path}.nodeSelector`))
  checkPodSecurity(found, path, spec)
  checkScheduling(found, path, spec)
  checkDns(found, path, spec)
  spec.readinessGates?.forEach(({ conditionType }, index) =>
    found.format(`${path}.readinessGates[${index}].conditionType`, conditionType, qualifiedNameObjections),
  )
  for (const key of ['serviceAccountName', 'nodeName'] as const)
    found.format(`${path}.${key}`, spec[key], dnsSubdomainObjections)
  found.between(`${path}.activeDeadlineSeconds`, spec.activeDeadlineSeconds, 1, 2 ** 31 - 1)
  for (const key of ['hostname', 'subdomain'] as const)
    found.format(`${path}.${key}`, spec[key], dnsLabelObjections)
  checkTolerations(found, `${path}.tolerations`, spec.tolerations)
  spec.hostAliases?.forEach(({ ip, hostnames }, index) => {
    const at = `${path}.hostAliases[${index}]`
    found.format(`${at}.ip`, ip, addressObjections)
    found.formatEach(`${at}.hostnames`, hostnames, dnsSubdomainObjections)
  })
  for (const key of ['priorityClassName', 'runtimeClassName'] as const)
    found.format(`${path}.${key}`, spec[key], dnsSubdomainObjections)
  found.oneOf(`${path}.preemptionPolicy`, spec.preemptionPolicy, ['PreemptLowerPriority', 'Never'])
  if (spec.os?.name === '') found.required(`${path}.os.name`)
  else found.oneOf(`${path}.os`, spec.os?.name, ['linux', 'windows'])
}

/** Checks the annotations that mean something on a pod. */
export function checkPodAnnotations(
  found: Findings,
  path: string,
  annotations: Labels | undefined,
  spec: PodSpec,
): void {
  const mirror = own(annotations, MIRROR_ANNOTATION)
  if (mirror !== undefined && !spec.nodeName)
    found.invalid(
      `${path}[${MIRROR_ANNOTATION}]`,
      mirror,
      'must set spec.nodeName if mirror pod annotation is set',
    )
  const cost = own(annotations, DELETION_COST)
  if (cost !== undefined && !(/^(0|-\d+|[1-9]\d*)$/.test(cost) && (Number(cost) | 0) === Number(cost)))
    found.invalid(`${path}[${DELETION_COST}]`, cost, 'must be a 32bit integer')
}

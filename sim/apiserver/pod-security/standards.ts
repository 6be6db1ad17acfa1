import type { Container, PodSpec } from '../../../core/kinds/index.js'
import { valueAt } from '../../../core/objects/json/fields.js'
import type { Labels } from '../../../core/objects/object.js'
import * as baseline from './baseline.js'
import type { Check, Violation } from './check.js'
import type { Standard } from './policy.js'
import * as restricted from './restricted.js'

/** Both lists are in the order in which a server reports. */
const BASELINE: readonly Check[] = [
  baseline.appArmor,
  baseline.addedCapabilities,
  baseline.hostNamespaces,
  baseline.hostPaths,
  baseline.hostPorts,
  baseline.probedHosts,
  baseline.privileged,
  baseline.procMount,
  baseline.seLinux,
  baseline.unconfinedSeccomp,
  baseline.sysctls,
  baseline.hostProcess,
]

const RESTRICTED: readonly { check: Check; sinceMinor: number; replaces?: Check }[] = [
  { check: restricted.privilegeEscalation, sinceMinor: 8 },
  { check: restricted.keptCapabilities, sinceMinor: 22, replaces: baseline.addedCapabilities },
  { check: restricted.volumeTypes, sinceMinor: 0, replaces: baseline.hostPaths },
  { check: restricted.nonRoot, sinceMinor: 0 },
  { check: restricted.rootUser, sinceMinor: 23 },
  { check: restricted.requiredSeccomp, sinceMinor: 19, replaces: baseline.unconfinedSeccomp },
]

export function containersOf(pod: unknown): readonly Container[] {
  const { initContainers = [], containers, ephemeralContainers = [] } = valueAt(pod, 'spec') as PodSpec
  return [...initContainers, ...containers, ...ephemeralContainers]
}

/** How a valid pod or pod template falls short of a standard. */
export function violationsOf(pod: unknown, { level, minor }: Standard): readonly Violation[] {
  if (level === 'privileged') return []
  const added = level === 'restricted' ? RESTRICTED.filter(({ sinceMinor }) => sinceMinor <= minor) : []
  const kept = BASELINE.filter((check) => !added.some(({ replaces }) => replaces === check))
  const subject = {
    annotations: (valueAt(pod, 'metadata', 'annotations') ?? {}) as Labels,
    spec: valueAt(pod, 'spec') as PodSpec,
    containers: containersOf(pod),
    minor,
  }
  return [...kept, ...added.map(({ check }) => check)].flatMap((check) => check(subject) ?? [])
}

import { groupBy } from '../../../core/objects/group-by.js'
import { compareText, jsonEqual, valueAt } from '../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { quote } from '../contract/field-error.js'
import type { KindDefinition, RuleContext, Write } from '../contract/kind-rules.js'
import { forbiddenRequest, invalidObject } from '../contract/refusal.js'
import { hasPolicy, isStricter, nameOf, type Policy, policyOf, type Standard } from './policy.js'
import { containersOf, violationsOf } from './standards.js'

const NAMESPACE = { apiVersion: 'v1', kind: 'Namespace' }
const POD = { apiVersion: 'v1', kind: 'Pod' }
const MAX_PODS_CHECKED = 3000

const TEMPLATE = ['spec', 'template']

/** By storage, where a kind keeps its pod. */
const POD_PATHS = new Map<string, readonly string[]>([
  ['pods', []],
  ['podtemplates', ['template']],
  ['replicationcontrollers', TEMPLATE],
  ['replicasets.apps', TEMPLATE],
  ['deployments.apps', TEMPLATE],
  ['statefulsets.apps', TEMPLATE],
  ['daemonsets.apps', TEMPLATE],
  ['jobs.batch', TEMPLATE],
  ['cronjobs.batch', ['spec', 'jobTemplate', ...TEMPLATE]],
])

function complaintAbout(pod: unknown, standard: Standard): string | undefined {
  const faults = violationsOf(pod, standard).map(({ reason, detail }) => `${reason} (${detail})`)
  return faults.length > 0 ? `PodSecurity ${nameOf(standard)}: ${faults.join(', ')}` : undefined
}

function warningsAbout(pod: unknown, { warn }: Policy): readonly string[] {
  const complaint = complaintAbout(pod, warn)
  return complaint ? [`would violate ${complaint}`] : []
}

const imagesOf = (pod: KubeObject): unknown => containersOf(pod).map(({ name, image }) => [name, image])

/** A pod that was let in may be relabelled or released, but runs nothing new. */
function admitPod(pod: KubeObject, old: KubeObject | undefined, policy: Policy): readonly string[] {
  if (old && jsonEqual(imagesOf(pod), imagesOf(old))) return []
  const complaint = complaintAbout(pod, policy.enforce)
  if (!complaint) return warningsAbout(pod, policy)
  throw forbiddenRequest({ apiVersion: 'v1', plural: 'pods' }, pod.metadata.name, `violates ${complaint}`)
}

function warningsAboutPodsIn(namespace: string, standard: Standard, context: RuleContext): readonly string[] {
  const pods = context.findAll(POD, namespace)
  const byReasons = groupBy(pods.slice(0, MAX_PODS_CHECKED), (pod) =>
    violationsOf(pod, standard)
      .map(({ reason }) => reason)
      .join(', '),
  )
  byReasons.delete('')
  const lines = [...byReasons].map(([reasons, [first, ...others]]) => {
    const more = others.length === 1 ? ' (and 1 other pod)' : ` (and ${others.length} other pods)`
    return `${first?.metadata.name}${others.length > 0 ? more : ''}: ${reasons}`
  })
  const partial = `new PodSecurity enforce level only checked against the first ${MAX_PODS_CHECKED} of ${pods.length} existing pods`
  const heading = `existing pods in namespace ${quote(namespace)} violate the new PodSecurity enforce level ${nameOf(standard)}`
  return [
    ...(pods.length > MAX_PODS_CHECKED ? [partial] : []),
    ...(lines.length > 0 ? [heading, ...lines.sort(compareText)] : []),
  ]
}

function admitNamespace({ metadata }: KubeObject, { old, context }: Write): readonly string[] {
  if (!hasPolicy(metadata.labels)) return []
  const { enforce, errors } = policyOf(metadata.labels)
  if (errors.length > 0) throw invalidObject(NAMESPACE, metadata.name, errors)
  if (!old || enforce.level === 'privileged') return []
  const before = policyOf(old.metadata.labels).enforce
  const asksNoMore = enforce.minor === before.minor && !isStricter(enforce, before)
  return asksNoMore ? [] : warningsAboutPodsIn(metadata.name, enforce, context)
}

/** The PodSecurity admission plugin. It refuses a valid write, or gives the warnings about it. */
export function admitBySecurity(
  { storage }: KindDefinition,
  subresource: string | undefined,
  object: KubeObject,
  write: Write,
): readonly string[] {
  if (subresource && subresource !== 'ephemeralcontainers') return []
  const path = POD_PATHS.get(storage)
  if ((!path && storage !== 'namespaces') || !write.context.runs('PodSecurity')) return []
  if (!path) return admitNamespace(object, write)
  const labels = write.context.find(NAMESPACE, '', object.metadata.namespace ?? '')?.metadata.labels
  if (!hasPolicy(labels)) return []
  if (storage === 'pods') return admitPod(object, write.old, policyOf(labels))
  const template = valueAt(object, ...path)
  return template ? warningsAbout(template, policyOf(labels)) : []
}

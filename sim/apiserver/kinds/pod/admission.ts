import { jsonEqual, own } from '../../../../core/objects/json/fields.js'
import type { KubeObject, Labels } from '../../../../core/objects/object.js'
import { quote } from '../../contract/field-error.js'
import { forbiddenRequest } from '../../contract/refusal.js'
import type { Draft, RuleContext, Write } from '../../contract/kind-rules.js'
import { type PodSpec, type Quantities, type Toleration, specOf } from './spec/shapes.js'

const PRIORITY_CLASS = { apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass' }
const RUNTIME_CLASS = { apiVersion: 'node.k8s.io/v1', kind: 'RuntimeClass' }
const NODE_TROUBLES = ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable']

type Refuse = (cause: string) => never

function tolerateNodeTroubles(spec: PodSpec): void {
  for (const key of NODE_TROUBLES) {
    const covers = (toleration: Toleration): boolean =>
      (toleration.key ?? key) === key && (toleration.effect ?? 'NoExecute') === 'NoExecute'
    if (spec.tolerations?.some(covers)) continue
    spec.tolerations = [
      ...(spec.tolerations ?? []),
      { key, operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 300 },
    ]
  }
}

const defaultClass = (context: RuleContext): KubeObject | undefined =>
  context
    .findAll(PRIORITY_CLASS)
    .filter(({ globalDefault }) => globalDefault)
    .sort((left, right) => Number(left.value) - Number(right.value))[0]

function resolvePriority(spec: PodSpec, context: RuleContext, refuse: Refuse): void {
  const name = spec.priorityClassName
  const chosen = name ? context.find(PRIORITY_CLASS, '', name) : defaultClass(context)
  const priority = (chosen?.value as number | undefined) ?? (name ? undefined : 0)
  const policy = String(chosen?.preemptionPolicy ?? 'PreemptLowerPriority')
  if (priority === undefined) refuse(`no PriorityClass with name ${name} was found`)
  const check = (what: string, sent: unknown, computed: unknown): void => {
    if (sent === undefined || sent === computed) return
    refuse(
      `the ${what} (${String(sent)}) must not be provided in pod spec; priority admission controller computed ${String(computed)} from the given PriorityClass name`,
    )
  }
  check('integer value of priority', spec.priority, priority)
  check('string value of PreemptionPolicy', spec.preemptionPolicy, policy)
  if (chosen) spec.priorityClassName = chosen.metadata.name
  spec.priority = priority
  spec.preemptionPolicy = policy
}

function applyRuntimeClass(spec: PodSpec, context: RuleContext, refuse: Refuse): void {
  const name = spec.runtimeClassName
  const runtime = name === undefined ? undefined : context.find(RUNTIME_CLASS, '', name)
  if (name !== undefined && !runtime) refuse(`pod rejected: RuntimeClass ${quote(name)} not found`)
  const { overhead, scheduling } = (runtime ?? {}) as {
    overhead?: { podFixed?: Quantities }
    scheduling?: { nodeSelector?: Labels; tolerations?: Toleration[] }
  }
  if (spec.overhead && !overhead)
    refuse('pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead')
  if (spec.overhead && !jsonEqual(spec.overhead, overhead?.podFixed))
    refuse("pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead")
  if (overhead?.podFixed) spec.overhead = overhead.podFixed
  for (const [key, value] of Object.entries(scheduling?.nodeSelector ?? {})) {
    const sent = own(spec.nodeSelector, key) ?? value
    if (sent !== value)
      refuse(
        `conflict: runtimeClass.scheduling.nodeSelector[${key}] = ${value}; pod.spec.nodeSelector[${key}] = ${sent}`,
      )
    spec.nodeSelector = { ...spec.nodeSelector, [key]: value }
  }
  for (const toleration of scheduling?.tolerations ?? [])
    if (!spec.tolerations?.some((other) => jsonEqual(other, toleration)))
      spec.tolerations = [...(spec.tolerations ?? []), toleration]
}

/** The Priority, DefaultTolerationSeconds and RuntimeClass admission plugins. */
export function admitPod(draft: Draft, { old, subresource, context }: Write): void {
  if (subresource) return
  const spec = (draft.spec = { ...specOf(draft) })
  const refuse: Refuse = (cause) => {
    const { name, generateName } = draft.metadata
    throw forbiddenRequest({ apiVersion: 'v1', plural: 'pods' }, name || generateName || 'Unknown', cause)
  }
  if (context.runs('DefaultTolerationSeconds')) tolerateNodeTroubles(spec)
  if (old && context.runs('Priority')) {
    spec.priority ??= specOf(old).priority
    spec.preemptionPolicy ??= specOf(old).preemptionPolicy
  }
  if (old) return
  if (context.runs('Priority')) resolvePriority(spec, context, refuse)
  if (context.runs('RuntimeClass')) applyRuntimeClass(spec, context, refuse)
}

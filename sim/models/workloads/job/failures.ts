import type { PodFailurePolicyRule } from '../../../../core/kinds/index.js'
import { containerStatusesOf, isTerminating, type Pod } from '../../pods/pod.js'
import { numberIn } from '../deployment/deployment.js'
import type { Job } from './job.js'

const FAILURES = 'batch.kubernetes.io/job-index-failure-count'
const IGNORED_FAILURES = 'batch.kubernetes.io/job-index-ignored-failure-count'

/** Otherwise a pod that is being deleted has failed, and is replaced, before it has stopped. */
export const waitsForPodsToStop = ({ spec }: Job): boolean =>
  spec.podReplacementPolicy === 'Failed' || spec.podFailurePolicy !== undefined

export const hasFailed = (job: Job, pod: Pod): boolean =>
  pod.status?.phase === 'Failed' ||
  (isTerminating(pod) && pod.status?.phase !== 'Succeeded' && !waitsForPodsToStop(job))

function causeUnder({ onExitCodes, onPodConditions }: PodFailurePolicyRule, pod: Pod): string | undefined {
  const podName = `${pod.metadata.namespace}/${pod.metadata.name}`
  for (const { name, state } of containerStatusesOf(pod)) {
    const code = state?.terminated?.exitCode
    if (!onExitCodes || !code || (onExitCodes.containerName ?? name) !== name) continue
    if (onExitCodes.values.includes(code) === (onExitCodes.operator === 'In'))
      return `Container ${name} for pod ${podName} failed with exit code ${code}`
  }
  const condition = pod.status?.conditions?.find(({ type, status }) =>
    onPodConditions?.some((pattern) => pattern.type === type && pattern.status === status),
  )
  return condition && `Pod ${podName} has condition ${condition.type}`
}

/** What the first matching rule of the Job's `podFailurePolicy` makes of a failed pod. */
export function rulingOn(
  { spec }: Job,
  pod: Pod,
): { readonly action: PodFailurePolicyRule['action']; readonly message?: string } {
  for (const [index, rule] of spec.podFailurePolicy?.rules.entries() ?? []) {
    const cause = causeUnder(rule, pod)
    if (cause)
      return { action: rule.action, message: `${cause} matching ${rule.action} rule at index ${index}` }
  }
  return { action: 'Count' }
}

/** Under `backoffLimitPerIndex`, how many pods of its index failed before this one. */
export const attemptsBefore = (pod: Pod): number =>
  (numberIn(pod, FAILURES) ?? 0) + (numberIn(pod, IGNORED_FAILURES) ?? 0)

export function failsItsIndex(job: Job, pod: Pod): boolean {
  const { action } = rulingOn(job, pod)
  const isLastTry = (numberIn(pod, FAILURES) ?? 0) >= (job.spec.backoffLimitPerIndex ?? Infinity)
  return hasFailed(job, pod) && (action === 'FailIndex' || (action !== 'Ignore' && isLastTry))
}

/** The annotations by which a pod inherits the failures of its index. */
export function failureCountsAfter(job: Job, failed: Pod | undefined): Record<string, string> {
  if (job.spec.backoffLimitPerIndex === undefined) return {}
  if (!failed) return { [FAILURES]: '0' }
  const isIgnored = rulingOn(job, failed).action === 'Ignore'
  const ignored = (numberIn(failed, IGNORED_FAILURES) ?? 0) + Number(isIgnored)
  return {
    [FAILURES]: String((numberIn(failed, FAILURES) ?? 0) + Number(!isIgnored)),
    ...(ignored > 0 && { [IGNORED_FAILURES]: String(ignored) }),
  }
}

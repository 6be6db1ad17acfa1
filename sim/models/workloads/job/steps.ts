import type { Container } from '../../../../core/kinds/index.js'
import { checkPodCount } from '../../pods/owned-pods.js'
import { isFinished, isTerminating, type Pod, type PodTemplate } from '../../pods/pod.js'
import { inDeletionOrder } from '../../pods/deletion-order.js'
import { attemptsBefore, failureCountsAfter, waitsForPodsToStop } from './failures.js'
import { endedAtMs, INDEX_KEY, indexOf, isIndexed, type Job, TRACKING_FINALIZER } from './job.js'
import { type Tally, totalOf } from './tally.js'

const MAX_CREATES_A_PASS = 500
const FIRST_BACKOFF_MS = 10_000
const MAX_BACKOFF_MS = 600_000
const INDEX_VARIABLE = 'JOB_COMPLETION_INDEX'

/** The failures since the last success. */
export interface Streak {
  readonly failures: number
  readonly lastMs: number
}

export const NO_STREAK: Streak = { failures: 0, lastMs: 0 }

export const streakAfter = (streak: Streak, ended: readonly Pod[]): Streak =>
  ended
    .toSorted((a, b) => endedAtMs(a) - endedAtMs(b))
    .reduce(
      ({ failures }, pod) =>
        pod.status?.phase === 'Succeeded' ? NO_STREAK : { failures: failures + 1, lastMs: endedAtMs(pod) },
      streak,
    )

const retryAtMs = ({ failures, lastMs }: Streak): number =>
  failures === 0 ? 0 : lastMs + Math.min(FIRST_BACKOFF_MS * 2 ** (failures - 1), MAX_BACKOFF_MS)

/** A pod that the Job lacks. */
interface Vacancy {
  readonly template: PodTemplate
  readonly namePrefix?: string
  readonly dueMs: number
}

function wantedCount({ spec: { suspend, parallelism, completions } }: Job, tally: Tally): number {
  const succeeded = totalOf(tally.succeeded)
  if (suspend) return 0
  // Without `completions`, the first success says that the work is done, and the others may finish.
  if (completions === undefined) return succeeded > 0 ? tally.active.length : parallelism
  return Math.max(0, Math.min(parallelism, completions - succeeded))
}

/** The active pods that the Job does not want: those without an index of their own, then the least advanced. */
export function surplusOf(job: Job, tally: Tally): readonly Pod[] {
  const ordered = inDeletionOrder(tally.active)
  const holders = new Map(ordered.map((pod) => [indexOf(job, pod), pod]))
  holders.delete(undefined)
  const isStray = (pod: Pod): boolean => isIndexed(job) && holders.get(indexOf(job, pod)) !== pod
  const others = ordered.filter((pod) => !isStray(pod))
  return [
    ...ordered.filter(isStray),
    ...others.slice(0, Math.max(0, others.length - wantedCount(job, tally))),
  ]
}

function tracked({ metadata, spec }: PodTemplate): PodTemplate {
  const finalizers = [...new Set([...(metadata?.finalizers ?? []), TRACKING_FINALIZER])]
  return { metadata: { ...metadata, finalizers }, spec }
}

function withIndexVariable(container: Container): Container {
  const { env = [] } = container
  if (env.some(({ name }) => name === INDEX_VARIABLE)) return container
  const valueFrom = { fieldRef: { fieldPath: `metadata.labels['${INDEX_KEY}']` } }
  return { ...container, env: [...env, { name: INDEX_VARIABLE, valueFrom }] }
}

function vacancyAt(job: Job, index: number, failed: Pod | undefined, streak: Streak): Vacancy {
  const { metadata, spec } = tracked(job.spec.template)
  const mark = { [INDEX_KEY]: String(index) }
  const annotations = { ...metadata?.annotations, ...mark, ...failureCountsAfter(job, failed) }
  const template = {
    metadata: { ...metadata, labels: { ...metadata?.labels, ...mark }, annotations },
    spec: {
      ...spec,
      hostname: `${job.metadata.name}-${index}`,
      initContainers: spec.initContainers?.map(withIndexVariable),
      containers: spec.containers.map(withIndexVariable),
    },
  }
  const ownStreak = failed ? { failures: attemptsBefore(failed) + 1, lastMs: endedAtMs(failed) } : NO_STREAK
  // A server keeps 58 characters of a prefix, and the index must be among them.
  const namePrefix = `${job.metadata.name.slice(0, 58 - `-${index}-`.length)}-${index}-`
  return {
    template,
    namePrefix,
    dueMs: retryAtMs(job.spec.backoffLimitPerIndex === undefined ? streak : ownStreak),
  }
}

export function vacanciesOf(
  job: Job,
  pods: readonly Pod[],
  tally: Tally,
  streak: Streak,
): readonly Vacancy[] {
  const present = pods.filter((pod) => !isFinished(pod) && (waitsForPodsToStop(job) || !isTerminating(pod)))
  const wanted = wantedCount(job, tally)
  checkPodCount(wanted)
  const count = Math.min(wanted - present.length, MAX_CREATES_A_PASS)
  if (!isIndexed(job)) {
    const vacancy = { template: tracked(job.spec.template), dueMs: retryAtMs(streak) }
    return Array.from({ length: count }, () => vacancy)
  }
  const taken = new Set([
    ...tally.completedIndexes,
    ...tally.failedIndexes,
    ...present.map((pod) => indexOf(job, pod)),
  ])
  const vacancies: Vacancy[] = []
  for (let index = 0; index < (job.spec.completions ?? 0) && vacancies.length < count; index++)
    if (!taken.has(index)) vacancies.push(vacancyAt(job, index, tally.awaitingSuccessor.get(index), streak))
  return vacancies
}

import * as E from 'fp-ts/lib/Either.js'
import type { CronJobSpec, CronJobStatus, ObjectReference } from '../../../../core/kinds/index.js'
import { compareText } from '../../../../core/objects/json/fields.js'
import { formatTime } from '../../../../core/objects/text/time.js'
import type { TypedKind, TypedObject } from '../../../../core/objects/typed/typed-kind.js'
import { create, get, list, remove } from '../../../../core/programs/client.js'
import type { Controller, Target } from '../../../../core/programs/controller.js'
import { controllerOf, ownedBy, owns } from '../../../../core/programs/lifecycle/ownership.js'
import { all, now, type Program, recordEvent, requeue } from '../../../../core/programs/program.js'
import { isTerminating } from '../../pods/pod.js'
import { expecting, referenceTo, retryingRaces, writeStatus } from '../../pods/writes.js'
import { endOf, JOB, type Job } from '../job/job.js'
import { formatLocalTime, timesOf } from './schedule.js'

type CronJob = TypedObject<
  'batch/v1',
  'CronJob',
  { readonly spec: CronJobSpec; readonly status?: CronJobStatus }
>
const CRON_JOB: TypedKind<CronJob> = { apiVersion: 'batch/v1', kind: 'CronJob' }

/** The real controller wakes this much after the time too. */
const SLACK_MS = 100

function* pruneHistory({ spec }: CronJob, jobs: readonly Job[]): Program<void> {
  const limits = { Complete: spec.successfulJobsHistoryLimit, Failed: spec.failedJobsHistoryLimit }
  for (const [end, limit = Infinity] of Object.entries(limits)) {
    const newestFirst = jobs
      .filter((job) => endOf(job)?.type === end && !isTerminating(job))
      .sort(
        (a, b) =>
          compareText(b.status?.startTime ?? '', a.status?.startTime ?? '') ||
          compareText(b.metadata.name, a.metadata.name),
      )
    yield* all(newestFirst.slice(limit).map((job) => remove(job)))
  }
}

function* stillActive(
  { metadata, status }: CronJob,
  jobs: readonly Job[],
): Program<readonly ObjectReference[]> {
  const active = []
  for (const reference of status?.active ?? []) {
    const job =
      jobs.find(({ metadata }) => metadata.uid === reference.uid) ??
      (yield* get({ ...JOB, namespace: metadata.namespace, name: reference.name ?? '' }, { live: true }))
    if (job && job.metadata.uid === reference.uid && !endOf(job)) active.push(reference)
  }
  return active
}

/** The Job for one time. Its name says which, so that no time is run twice. */
function* startJob(cronJob: CronJob, dueMs: number): Program<Job | undefined> {
  const { metadata: template, spec } = cronJob.spec.jobTemplate
  const scheduledAt = formatLocalTime(dueMs, cronJob.spec.timeZone)
  const metadata = {
    name: `${cronJob.metadata.name}-${Math.floor(dueMs / 60_000)}`,
    namespace: cronJob.metadata.namespace,
    labels: template?.labels,
    annotations: { ...template?.annotations, 'batch.kubernetes.io/cronjob-scheduled-timestamp': scheduledAt },
  }
  const wanted = ownedBy(cronJob, { ...JOB, metadata, spec } as Job)
  const created = yield* expecting(['Conflict', 'Refused'], create(wanted))
  if (E.isRight(created)) return created.right
  if (created.left._tag === 'Conflict') {
    const holder = yield* get<Job>(wanted, { live: true })
    return holder && controllerOf(holder)?.uid === cronJob.metadata.uid ? holder : undefined
  }
  const note = `Error creating job: ${created.left.message}`
  yield* recordEvent(cronJob, { type: 'Warning', reason: 'FailedCreate', note })
  return void (yield* requeue('backoff'))
}

/** Starts the Job that is due, if one is and may start, and gives the status after that. */
function* advance(cronJob: CronJob, active: readonly ObjectReference[]): Program<CronJobStatus> {
  const [{ metadata, spec, status }, nowMs] = [cronJob, yield* now()]
  if (spec.suspend || isTerminating(cronJob)) return { active }
  const sinceMs = Math.max(
    Date.parse(status?.lastScheduleTime ?? metadata.creationTimestamp ?? ''),
    nowMs - (spec.startingDeadlineSeconds ?? Infinity) * 1000,
  )
  const { dueMs, nextMs } = timesOf(spec, sinceMs, nowMs)
  if (nextMs < Infinity) yield* requeue(nextMs - nowMs + SLACK_MS)
  if (dueMs === undefined || (spec.concurrencyPolicy === 'Forbid' && active.length > 0)) return { active }
  const isReplacing = spec.concurrencyPolicy === 'Replace'
  for (const { name = '' } of isReplacing ? active : [])
    yield* remove({ ...JOB, namespace: metadata.namespace, name })
  const [others, job] = [isReplacing ? [] : active, yield* startJob(cronJob, dueMs)]
  if (!job || others.some(({ uid }) => uid === job.metadata.uid)) return { active: others }
  return { active: [...others, referenceTo(job)], lastScheduleTime: formatTime(dueMs) }
}

function* reconcile(target: Target): Program<void> {
  const cronJob = yield* get({ ...target, ...CRON_JOB })
  if (!cronJob) return
  const { namespace, uid } = cronJob.metadata
  const jobs = (yield* list(JOB, { namespace, ownerUid: uid })).filter(
    (job) => controllerOf(job)?.uid === uid,
  )
  const successes = [cronJob.status?.lastSuccessfulTime, ...jobs.map(({ status }) => status?.completionTime)]
  const lastSuccessfulTime = successes.filter(Boolean).sort().at(-1)
  const { active, ...scheduled } = yield* advance(cronJob, yield* stillActive(cronJob, jobs))
  const status = {
    ...cronJob.status,
    ...scheduled,
    active: active?.length ? active : undefined,
    lastSuccessfulTime,
  }
  yield* writeStatus(cronJob, status)
  yield* pruneHistory(cronJob, jobs)
}

/** Makes a Job at each time of a CronJob's schedule. */
export const cronJobController: Controller = {
  name: 'cronjob-controller',
  watches: [CRON_JOB, owns(JOB, CRON_JOB)],
  reconcile: (target) => retryingRaces(reconcile(target)),
}

import { endedStatus } from '../../../sim/models/workloads/job/pod-endings.js'
import { claim, cronJob, job, podUsing, storageClass, volume } from '../../sim/models/optional/manifests.js'
import { template, workload } from '../../sim/models/workloads/manifests.js'

/** Given a side's objects in the story's namespace, a step gives requests. `$` stands for the story's name. */
type Step = ((objects) => object[]) & {
  takesMs?: number
  /** Sent to the real side for as long as it differs. */
  nudge?: Step
}

const refOf = ({ apiVersion, kind, metadata: { name } }) => ({ apiVersion, kind, name })
const make =
  (...objects): Step =>
  () =>
    objects.map((each) => ({
      verb: 'create',
      ...refOf(each),
      body: { ...each, metadata: { ...each.metadata, namespace: undefined } },
    }))
const merging = (object, body: object, subresource?: string) => ({
  verb: 'patch',
  patchType: 'merge',
  ...refOf(object),
  body,
  subresource,
})
const edit =
  (object, spec: object): Step =>
  () => [merging(object, { spec })]
const deleting = (object, propagationPolicy = 'Background') => ({
  verb: 'delete',
  ...refOf(object),
  body: { propagationPolicy },
})
const drop =
  (object, policy?: string): Step =>
  () => [deleting(object, policy)]
const together =
  (...steps: Step[]): Step =>
  (objects) =>
    steps.flatMap((step) => step(objects))
const taking = (seconds: number, step: Step = () => []): Step =>
  Object.assign(together(step), { takesMs: seconds * 1000 })

const running = (objects) =>
  objects
    .filter(({ kind, status }) => kind === 'Pod' && status.phase === 'Running')
    .sort((a, b) => (a.spec.hostname ?? '').localeCompare(b.spec.hostname ?? ''))
/** Ends the running pods at these positions, in the order of their indexes. */
const exit =
  (code: number, ...positions: number[]): Step =>
  (objects) =>
    positions
      .map((at) => running(objects)[at])
      .map((pod) => merging(pod, { status: endedStatus(pod, code, Date.now()) }, 'status'))
const dropPod: Step = (objects) => [deleting(running(objects)[0])]
const restart =
  (restartCount: number): Step =>
  (objects) =>
    running(objects).map((pod) =>
      merging(
        pod,
        { status: { containerStatuses: [{ ...pod.status.containerStatuses[0], restartCount }] } },
        'status',
      ),
    )

const JOB = job('a')
const indexed = (completions: number, spec = {}) =>
  job('a', { completionMode: 'Indexed', completions, parallelism: completions, ...spec })
const onExit = (action: string, code: number) => ({ action, onExitCodes: { operator: 'In', values: [code] } })

const jobs = {
  counted: [
    make(job('a', { completions: 3, parallelism: 2 })),
    exit(0, 0),
    exit(0, 0),
    exit(0, 0),
    drop(JOB),
  ],
  queue: [make(job('a', { parallelism: 2 })), exit(0, 0), exit(0, 0)],
  indexed: [make(indexed(5, { parallelism: 3 })), exit(0, 0, 2), exit(0, 1), exit(0, 0), exit(0, 0)],
  elastic: [make(indexed(3)), exit(0, 2), edit(JOB, { completions: 1, parallelism: 1 }), exit(0, 0)],
  retried: [make(job('a', { backoffLimit: 1 })), taking(12, exit(1, 0)), exit(1, 0)],
  failing: [make(job('a', { completions: 3, parallelism: 3, backoffLimit: 0 })), exit(1, 0)],
  restarted: [make(job('a', { backoffLimit: 2 }, 'OnFailure')), restart(1), restart(2)],
  evicted: [make(JOB), taking(12, dropPod), exit(0, 0)],
  suspended: [
    make(job('a', { suspend: true, completions: 3, parallelism: 3 })),
    ...[{ suspend: false }, { parallelism: 1 }, { suspend: true }].map((spec) => edit(JOB, spec)),
  ],
  overdue: [taking(5, make(job('a', { activeDeadlineSeconds: 3 })))],
  expiring: [make(job('a', { ttlSecondsAfterFinished: 2 })), taking(4, exit(0, 0))],
  orphaning: [make(JOB), drop(JOB, 'Orphan')],
  empty: [make(job('a', { completions: 0 }), job('b', { managedBy: 'example.com/queue' }))],
  policy: [
    make(indexed(2, { podFailurePolicy: { rules: [onExit('Ignore', 7), onExit('FailJob', 9)] } })),
    taking(12, exit(7, 0)),
    exit(9, 1),
  ],
  'per-index': [
    make(indexed(2, { backoffLimitPerIndex: 1 })),
    taking(12, exit(1, 0)),
    exit(1, 0),
    exit(0, 0),
  ],
  'max-failed': [make(indexed(3, { backoffLimitPerIndex: 0, maxFailedIndexes: 1 })), exit(1, 0), exit(1, 0)],
  leader: [
    make(indexed(3, { successPolicy: { rules: [{ succeededIndexes: '1' }] } })),
    exit(0, 0),
    exit(0, 0),
  ],
}

const LEAP_DAY = '0 0 29 2 *'
const CRON_JOB = cronJob('a', '')
/** The last time of the schedule is due at once, as if the controller had been away for years. */
const missed = (schedule: string, spec = {}, name = 'a') => {
  const object = cronJob(name, schedule, { suspend: true, ...spec })
  const rewind = () => [merging(object, { status: { lastScheduleTime: '2023-03-01T00:00:00Z' } }, 'status')]
  return together(make(object), rewind, edit(object, { suspend: false }))
}
/** A real controller looks at a new schedule only when something else changes too. */
const reschedule = (schedule: string) =>
  together(edit(CRON_JOB, { schedule }), edit(CRON_JOB, { failedJobsHistoryLimit: 2 }))

const cronJobs = {
  schedules: [
    together(
      ...[
        '@yearly',
        '@monthly',
        '@weekly',
        '5,10-20/5 3 * feb-nov/2 *',
        '0 12 13 * fri',
        '0 12 */10 * MON',
        '7 5/12 ? * 2',
        '0 0 30 2 *',
        '5 4 3 feb-nov/3 *',
        '0 0 9 * sun',
        '@every 1000h30m',
      ].map((schedule, index) => missed(schedule, {}, `s${index}`)),
      ...['Asia/Kathmandu', 'America/New_York', 'Australia/Lord_Howe'].map((timeZone, index) =>
        missed('30 2 9 * *', { timeZone }, `z${index}`),
      ),
      missed('@yearly', { startingDeadlineSeconds: 5 }, 'late'),
    ),
  ],
  ...Object.fromEntries(
    ['Allow', 'Forbid', 'Replace'].map((concurrencyPolicy) => [
      concurrencyPolicy.toLowerCase(),
      [missed(LEAP_DAY, { concurrencyPolicy }), reschedule('7 3 * * 2')],
    ]),
  ),
  history: [
    missed(LEAP_DAY, { successfulJobsHistoryLimit: 1 }),
    exit(0, 0),
    reschedule('7 3 * * 2'),
    exit(0, 0),
  ],
}

const node = (name: string, spec = {}, labels = {}) => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name: `$-${name}`, labels: { story: '$', ...labels } },
  spec,
})
/** A server taints a new node as not ready. */
const join = (...nodes) =>
  together(...nodes.flatMap((each) => [make(each), edit(each, { taints: null, ...each.spec })]))
const tainted = (effect: string, key = 'example.com/a') => ({ taints: [{ key, effect }] })
/** A real controller picks among nodes that are alike at random. */
const THREE = join(node('any-1'), node('any-2'), node('any-3'))
const daemons = (spec = {}, podSpec = {}) => {
  const set = workload('DaemonSet', 'a', spec)
  Object.assign(set.spec.template.spec, { nodeSelector: { story: '$' }, ...podSpec })
  return set
}
const DAEMONS = daemons()
/** The stand-in never starts `app:0`. */
const upgrade = (version: number) =>
  edit(DAEMONS, { template: { spec: { containers: template(version).template.spec.containers } } })
const rolling = (rollingUpdate) => ({ updateStrategy: { rollingUpdate } })
const zoned = {
  nodeSelectorTerms: [{ matchExpressions: [{ key: 'zone', operator: 'NotIn', values: ['b'] }] }],
}

/** A real controller misses a change to a node whose pod is not bound, until the DaemonSet changes too. */
const noticed = (step: Step): Step =>
  Object.assign(together(step), {
    nudge: () => [merging(DAEMONS, { metadata: { annotations: { at: `${Date.now()}` } } })],
  })

const daemonSets = {
  nodes: [
    together(
      join(node('a'), node('b', tainted('NoSchedule')), node('c', { unschedulable: true })),
      make(DAEMONS),
    ),
    join(node('d')),
    noticed(edit(node('a'), tainted('NoSchedule', 'node.kubernetes.io/unreachable'))),
    noticed(edit(node('d'), tainted('NoExecute'))),
  ],
  choosy: [
    together(
      join(node('a', tainted('NoExecute')), node('b', {}, { zone: 'b' }), node('c')),
      make(
        daemons(
          {},
          {
            hostNetwork: true,
            tolerations: [{ key: 'example.com/a', operator: 'Exists' }],
            affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: zoned } },
          },
        ),
      ),
    ),
    noticed(() => [merging(node('c'), { metadata: { labels: { zone: 'b' } } })]),
    exit(1, 0),
  ],
  rolled: [
    together(THREE, make(daemons({ revisionHistoryLimit: 1 }))),
    upgrade(2),
    upgrade(1),
    upgrade(3),
    drop(DAEMONS),
  ],
  stuck: [together(THREE, make(daemons(rolling({ maxUnavailable: '50%' })))), upgrade(0), upgrade(2)],
  surging: [
    together(THREE, make(daemons(rolling({ maxUnavailable: 0, maxSurge: 1 })))),
    upgrade(0),
    upgrade(2),
  ],
  manual: [together(THREE, make(daemons({ updateStrategy: { type: 'OnDelete' } }))), upgrade(2), dropPod],
}

const inClass = { storageClassName: '$' }
const [CLAIM, VOLUME] = [claim('a', '2Gi', inClass), volume('$-a', '2Gi', inClass)]
const USER = podUsing('a', 'a', { nodeName: 'elsewhere', terminationGracePeriodSeconds: 0 })
const stateful = (policy: object) =>
  workload('StatefulSet', 'a', {
    replicas: 2,
    volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claim('data', '1Gi', inClass).spec }],
    persistentVolumeClaimRetentionPolicy: policy,
  })

const volumes = {
  matched: [
    make(
      volume('$-small', '1Gi', inClass),
      volume('$-large', '9Gi', inClass),
      volume('$-fit', '3Gi', inClass),
      volume('$-wide', '2Gi', { ...inClass, accessModes: ['ReadWriteOnce', 'ReadWriteMany'] }),
      volume('$-raw', '2Gi', { ...inClass, volumeMode: 'Block' }),
      volume('$-other', '2Gi', { storageClassName: '$-other' }),
    ),
    make(CLAIM),
    make(
      claim('b', '1Gi', { ...inClass, selector: { matchLabels: { a: 'b' } } }),
      claim('c', '20Gi', inClass),
    ),
    drop(CLAIM),
    make(CLAIM),
  ],
  named: [
    make(
      VOLUME,
      volume('$-b', '2Gi', { claimRef: { namespace: '$', name: 'b' } }),
      volume('$-c', '1Gi', inClass),
    ),
    make(
      claim('a', '1Gi', { ...inClass, volumeName: '$-a' }),
      claim('b', '1Gi', inClass),
      claim('c', '2Gi', { ...inClass, volumeName: '$-c' }),
    ),
    drop(CLAIM),
    edit(VOLUME, { claimRef: null }),
  ],
  protected: [make(VOLUME), make(CLAIM, USER, podUsing('b', 'a')), drop(VOLUME), drop(CLAIM), drop(USER)],
  lost: [
    make(VOLUME),
    make(CLAIM),
    together(drop(VOLUME), () => [merging(VOLUME, { metadata: { finalizers: null } })]),
  ],
  delayed: [make(storageClass('$', { volumeBindingMode: 'WaitForFirstConsumer' }), VOLUME), make(CLAIM)],
  ephemeral: [
    make(
      podUsing('a', 'a', {
        volumes: [{ name: 'data', ephemeral: { volumeClaimTemplate: { spec: CLAIM.spec } } }],
      }),
    ),
    drop(USER),
  ],
  ...Object.fromEntries(
    ['whenScaled', 'whenDeleted'].map((when) => {
      const set = stateful({ [when]: 'Delete' })
      return [when.toLowerCase(), [make(set), edit(set, { replicas: 1 }), drop(set)]]
    }),
  ),
}

const refused = {
  restricted: [
    together(
      join(node('a')),
      make(job('job'), DAEMONS, workload('Deployment', 'deployment'), workload('StatefulSet', 'set')),
    ),
  ],
}

export const stories: Record<string, Step[]> = { ...jobs, ...cronJobs, ...daemonSets, ...volumes, ...refused }

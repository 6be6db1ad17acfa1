import type { KubeObject } from '../../../core/objects/object.js'
import {
  AGE,
  at,
  type Cell,
  type Column,
  column,
  count,
  holds,
  labels,
  listAt,
  NAME,
  NONE,
  numberAt,
  selector,
  since,
  text,
  textAt,
  wide,
} from './column.js'
import { POD_COLUMNS } from './pods.js'

function containers(template: string = 'spec.template'): readonly Column[] {
  const each =
    (field: string): Cell =>
    (object) =>
      listAt(object, `${template}.spec.containers`)
        .map((container) => textAt(container, field))
        .join(',')
  return [wide('Containers', each('name')), wide('Images', each('image'))]
}

const SELECTOR = wide('Selector', selector('spec.selector'))
const READY = column(
  'Ready',
  (object) => `${numberAt(object, 'status.readyReplicas')}/${numberAt(object, 'spec.replicas')}`,
)
const REPLICAS = [
  count('Desired', 'spec.replicas'),
  count('Current', 'status.replicas'),
  count('Ready', 'status.readyReplicas'),
]

function jobStatus(job: KubeObject): string {
  const ended = ['Complete', 'Failed'].find((type) => holds(job, type))
  if (ended || job.metadata.deletionTimestamp) return ended ?? 'Terminating'
  return ['Suspended', 'FailureTarget', 'SuccessCriteriaMet'].find((type) => holds(job, type)) ?? 'Running'
}

function completions(job: KubeObject): string {
  const parallelism = numberAt(job, 'spec.parallelism')
  const goal = at(job, 'spec.completions') ?? (parallelism > 1 ? `1 of ${parallelism}` : 1)
  return `${numberAt(job, 'status.succeeded')}/${goal}`
}

function duration(job: KubeObject, nowMs: number): string {
  const [start, end] = [textAt(job, 'status.startTime'), textAt(job, 'status.completionTime')]
  return start && since(start, end ? Date.parse(end) : nowMs)
}

const lastSchedule: Cell = (object, nowMs) =>
  at(object, 'status.lastScheduleTime') ? since(at(object, 'status.lastScheduleTime'), nowMs) : NONE

export const WORKLOAD_COLUMNS: Readonly<Record<string, readonly Column[]>> = {
  'v1/Pod': POD_COLUMNS,
  'v1/ReplicationController': [
    NAME,
    ...REPLICAS,
    AGE,
    ...containers(),
    wide('Selector', labels('spec.selector')),
  ],
  'apps/v1/Deployment': [
    NAME,
    READY,
    { ...count('Up-to-date', 'status.updatedReplicas'), type: 'string' },
    { ...count('Available', 'status.availableReplicas'), type: 'string' },
    AGE,
    ...containers(),
    SELECTOR,
  ],
  'apps/v1/ReplicaSet': [NAME, ...REPLICAS, AGE, ...containers(), SELECTOR],
  'apps/v1/StatefulSet': [NAME, READY, AGE, ...containers()],
  'apps/v1/DaemonSet': [
    NAME,
    count('Desired', 'status.desiredNumberScheduled'),
    count('Current', 'status.currentNumberScheduled'),
    count('Ready', 'status.numberReady'),
    count('Up-to-date', 'status.updatedNumberScheduled'),
    count('Available', 'status.numberAvailable'),
    column('Node Selector', labels('spec.template.spec.nodeSelector')),
    AGE,
    ...containers(),
    SELECTOR,
  ],
  'batch/v1/Job': [
    NAME,
    column('Status', jobStatus),
    column('Completions', completions),
    column('Duration', duration),
    AGE,
    ...containers(),
    SELECTOR,
  ],
  'batch/v1/CronJob': [
    NAME,
    column('Schedule', text('spec.schedule')),
    column('Timezone', text('spec.timeZone', NONE)),
    column('Suspend', (object) => (at(object, 'spec.suspend') ? 'True' : 'False'), 'boolean'),
    column('Active', (object) => listAt(object, 'status.active').length, 'integer'),
    column('Last Schedule', lastSchedule),
    AGE,
    ...containers('spec.jobTemplate.spec.template'),
    wide('Selector', selector('spec.jobTemplate.spec.selector')),
  ],
}

export const SCALE_COLUMNS: readonly Column[] = [
  NAME,
  count('Desired', 'spec.replicas'),
  count('Available', 'status.replicas'),
  AGE,
]

import { conditions, samplesOf, selector } from './sample.js'

const pod = { containers: [{ name: 'web', image: 'web:1' }] }
const template = { metadata: { labels: selector.matchLabels }, spec: pod }
const job = { template: { spec: { ...pod, restartPolicy: 'Never' } } }
const replicated = {
  content: { spec: { selector, template } },
  changes: [{ spec: { minReadySeconds: 5 } }],
  status: { observedGeneration: 1 },
}
const autoscaler = {
  content: {
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas: 3 },
  },
  changes: [{ spec: { maxReplicas: 4 } }],
  status: { desiredReplicas: 2 },
}

export const workloadSamples = [
  ...samplesOf('v1', {
    Pod: {
      content: { spec: pod },
      changes: [{ spec: { activeDeadlineSeconds: 9 } }],
      status: { phase: 'Running' },
    },
    PodTemplate: { content: { template }, changes: [{ template: { spec: { hostname: 'web' } } }] },
    ReplicationController: { ...replicated, content: { spec: { template } } },
  }),
  ...samplesOf('apps/v1', {
    ControllerRevision: {
      content: { data: { a: 1 }, revision: 1 },
      changes: [{ revision: 2 }, { data: { a: 2 } }],
    },
    DaemonSet: replicated,
    Deployment: replicated,
    ReplicaSet: replicated,
    StatefulSet: replicated,
  }),
  ...samplesOf('autoscaling/v1', { HorizontalPodAutoscaler: autoscaler }),
  ...samplesOf('autoscaling/v2', { HorizontalPodAutoscaler: autoscaler }),
  ...samplesOf('batch/v1', {
    Job: { content: { spec: job }, changes: [{ spec: { parallelism: 2 } }], status: { active: 1 } },
    CronJob: {
      content: { spec: { schedule: '@daily', jobTemplate: { spec: job } } },
      changes: [{ spec: { suspend: true } }],
      status: { lastScheduleTime: '2020-01-01T00:00:00Z' },
    },
  }),
  ...samplesOf('policy/v1', {
    PodDisruptionBudget: {
      content: { spec: { selector, minAvailable: 1 } },
      changes: [{ spec: { minAvailable: 2 } }],
      status: { conditions },
    },
  }),
]

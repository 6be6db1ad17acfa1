import { conditions, samplesOf } from './sample.js'

const limits = [
  {
    type: 'Container',
    max: { cpu: '2', memory: '1024Mi' },
    default: { cpu: '1' },
    min: { 'ephemeral-storage': '1Mi' },
  },
  { type: 'Pod', max: { cpu: '4' } },
]
const device = { deviceClassName: 'gpu' }
const claim = {
  devices: {
    requests: [
      { name: 'a', exactly: device },
      {
        name: 'b',
        firstAvailable: [
          { name: 'one', ...device },
          { name: 'all', ...device, allocationMode: 'All' },
        ],
      },
    ],
  },
}

export const policySamples = [
  ...samplesOf('v1', {
    LimitRange: { content: { spec: { limits } }, changes: [{ spec: { limits: [] } }] },
    ResourceQuota: {
      content: { spec: { hard: { pods: '1000' }, scopes: ['BestEffort', 'Terminating'] } },
      changes: [{ spec: { scopes: ['Terminating', 'BestEffort'] } }, { spec: { scopes: ['BestEffort'] } }],
      status: { used: { pods: '1' } },
    },
  }),
  ...samplesOf('scheduling.k8s.io/v1', {
    PriorityClass: {
      content: { value: 10 },
      changes: [{ description: 'low' }, { value: 11 }, { preemptionPolicy: 'Never' }],
      variants: [{ value: 1_000_000_001 }],
    },
  }),
  ...samplesOf('node.k8s.io/v1', {
    RuntimeClass: {
      content: { handler: 'a' },
      changes: [{ overhead: { podFixed: { cpu: '0.1' } } }, { handler: 'b' }],
    },
  }),
  ...samplesOf('flowcontrol.apiserver.k8s.io/v1', {
    FlowSchema: {
      content: { spec: { priorityLevelConfiguration: { name: 'absent' } } },
      changes: [{ spec: { matchingPrecedence: 900 } }],
      status: { conditions },
      hasController: true,
    },
    PriorityLevelConfiguration: {
      content: { spec: { type: 'Limited', limited: { limitResponse: { type: 'Queue', queuing: {} } } } },
      changes: [{ spec: { limited: { lendablePercent: 10 } } }],
      status: { conditions },
    },
  }),
  ...samplesOf('resource.k8s.io/v1', {
    DeviceClass: {
      content: { spec: {} },
      changes: [{ spec: { selectors: [{ cel: { expression: 'true' } }] } }],
    },
    ResourceClaim: {
      content: { spec: claim },
      changes: [{ spec: { devices: null } }],
      status: {
        allocation: {
          devices: { results: [{ request: 'a', driver: 'gpu.example.com', pool: 'a', device: 'a' }] },
        },
      },
    },
    ResourceClaimTemplate: {
      content: { spec: { spec: claim } },
      changes: [{ spec: { spec: { devices: null } } }],
    },
    ResourceSlice: {
      content: {
        spec: { driver: 'gpu.example.com', nodeName: 'a', pool: { name: 'a', resourceSliceCount: 1 } },
      },
      changes: [
        { spec: { devices: [{ name: 'a' }] } },
        { spec: { driver: 'other.example.com', nodeName: 'b', pool: { name: 'b' } } },
      ],
    },
  }),
]

import { samplesOf, selector } from './sample.js'

const subject = { apiVersion: 'v1', kind: 'Pod', name: 'web', namespace: '$ns' }
const accessModes = ['ReadWriteOnce']
const driver = 'disk.example.com'
const schema = { openAPIV3Schema: { type: 'object' } }

export const dataSamples = [
  ...samplesOf('v1', {
    ConfigMap: { content: { data: { a: '1' } }, changes: [{ data: { a: '2' } }] },
    Secret: { content: { stringData: { a: '1' } }, changes: [{ stringData: { a: '2' } }] },
    Event: { content: { involvedObject: subject, reason: 'Tested' }, changes: [{ count: 2 }] },
    Namespace: {
      name: '$ns-b',
      content: {},
      changes: [],
      status: { conditions: [{ type: 'Ready', status: 'True' }] },
    },
    Node: { content: {}, changes: [{ spec: { unschedulable: true } }], status: { capacity: { cpu: '2' } } },
    ServiceAccount: { content: {}, changes: [{ automountServiceAccountToken: false }] },
    PersistentVolumeClaim: {
      content: { spec: { accessModes, resources: { requests: { storage: '1Gi' } } } },
      changes: [{ spec: { volumeName: 'disk' } }],
      status: { phase: 'Bound' },
    },
    PersistentVolume: {
      content: { spec: { accessModes, capacity: { storage: '1Gi' }, csi: { driver, volumeHandle: 'a' } } },
      changes: [{ spec: { capacity: { storage: '2Gi' } } }],
      status: { phase: 'Available' },
    },
  }),
  ...samplesOf('events.k8s.io/v1', {
    Event: {
      content: {
        regarding: subject,
        eventTime: '2020-01-01T00:00:00.000000Z',
        type: 'Normal',
        reason: 'Tested',
        action: 'Test',
        reportingController: 'example.com/test',
        reportingInstance: 'one',
      },
      changes: [{ series: { count: 2, lastObservedTime: '2020-01-01T00:01:00.000000Z' } }],
    },
  }),
  ...samplesOf('coordination.k8s.io/v1', {
    Lease: { content: { spec: { holderIdentity: 'a' } }, changes: [{ spec: { holderIdentity: 'b' } }] },
  }),
  ...samplesOf('apiextensions.k8s.io/v1', {
    CustomResourceDefinition: {
      name: 'widgets.$ns.example.com',
      content: {
        spec: {
          group: '$ns.example.com',
          scope: 'Namespaced',
          names: { kind: 'Widget', plural: 'widgets' },
          versions: [{ name: 'v1', served: true, storage: true, schema }],
        },
      },
      changes: [{ spec: { names: { categories: ['toys'] } } }],
      status: { storedVersions: ['v1'] },
      hasController: true,
    },
  }),
  ...samplesOf('storage.k8s.io/v1', {
    StorageClass: { content: { provisioner: driver }, changes: [{ allowVolumeExpansion: true }] },
    CSIDriver: {
      content: { spec: {} },
      changes: [
        { spec: { podInfoOnMount: true } },
        { spec: { attachRequired: false } },
        { spec: { volumeLifecycleModes: ['Ephemeral'] } },
      ],
    },
    CSINode: {
      content: { spec: { drivers: [{ name: driver, nodeID: 'a', topologyKeys: ['zone'] }] } },
      changes: [{ spec: { drivers: [{ name: 'other.example.com', nodeID: 'b' }] } }],
    },
    CSIStorageCapacity: {
      content: { storageClassName: 'fast', nodeTopology: selector, capacity: '1024Mi' },
      changes: [{ capacity: '2Gi' }, { storageClassName: 'slow' }, { nodeTopology: null }],
    },
    VolumeAttachment: {
      content: { spec: { attacher: driver, nodeName: 'a', source: { persistentVolumeName: 'disk' } } },
      changes: [{ spec: { nodeName: 'b' } }],
      status: { attached: true },
    },
    VolumeAttributesClass: {
      content: { driverName: driver, parameters: { speed: 'high' } },
      changes: [{ parameters: { speed: 'low' } }, { driverName: 'other.example.com' }],
    },
  }),
]

const object = (apiVersion: string, kind: string, name: string, fields) => ({
  apiVersion,
  kind,
  metadata: { name },
  ...fields,
})
const containers = [{ name: 'app', image: 'app:1' }]

export const job = (name: string, spec = {}, restartPolicy = 'Never') =>
  object('batch/v1', 'Job', name, { spec: { template: { spec: { restartPolicy, containers } }, ...spec } })

export const cronJob = (name: string, schedule: string, spec = {}) =>
  object('batch/v1', 'CronJob', name, {
    spec: { schedule, jobTemplate: { metadata: { labels: { app: name } }, spec: job(name).spec }, ...spec },
  })

const accessModes = ['ReadWriteOnce']

export const claim = (name: string, storage = '1Gi', spec = {}) =>
  object('v1', 'PersistentVolumeClaim', name, {
    spec: { accessModes, resources: { requests: { storage } }, ...spec },
  })

export const volume = (name: string, storage = '1Gi', spec = {}) =>
  object('v1', 'PersistentVolume', name, {
    spec: { accessModes, capacity: { storage }, hostPath: { path: '/data' }, ...spec },
  })

export const storageClass = (name: string, fields = {}) =>
  object('storage.k8s.io/v1', 'StorageClass', name, { provisioner: 'disks.example.com', ...fields })

export const podUsing = (name: string, claimName: string, spec = {}) =>
  object('v1', 'Pod', name, {
    spec: { containers, volumes: [{ name: 'data', persistentVolumeClaim: { claimName } }], ...spec },
  })

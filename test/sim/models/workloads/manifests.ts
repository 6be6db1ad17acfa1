export const POD = { apiVersion: 'v1', kind: 'Pod' }
export const REPLICA_SET = { apiVersion: 'apps/v1', kind: 'ReplicaSet' }

/** A part of a spec. No node has a GPU, so a `stuck` template's pods are never scheduled. */
export const template = (version: number, stuck = false) => ({
  template: {
    spec: {
      containers: [{ name: 'app', image: `app:${version}` }],
      nodeSelector: stuck ? { gpu: 'yes' } : null,
    },
  },
})

export const workload = (kind: string, name: string, spec: object = {}) => ({
  apiVersion: 'apps/v1',
  kind,
  metadata: { name, namespace: 'default' },
  spec: {
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { app: name } },
      spec: { containers: [{ name: 'app', image: 'app:1' }] },
    },
    ...spec,
  },
})

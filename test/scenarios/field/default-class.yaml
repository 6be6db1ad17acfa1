# A claim without a class gets each member's default, and one that names a class keeps it.
version: 1
name: default class
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - apply:
      {
        apiVersion: storage.k8s.io/v1,
        kind: StorageClass,
        metadata: { name: hub-disk, annotations: { storageclass.kubernetes.io/is-default-class: 'true' } },
        provisioner: example.com/disk,
      }
  - cluster: eu
    apply:
      {
        apiVersion: storage.k8s.io/v1,
        kind: StorageClass,
        metadata: { name: eu-disk, annotations: { storageclass.kubernetes.io/is-default-class: 'true' } },
        provisioner: example.com/disk,
      }
  - wait: 1s
  - apply:
      - {
          apiVersion: v1,
          kind: PersistentVolumeClaim,
          metadata: { name: any },
          spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } },
        }
      - {
          apiVersion: v1,
          kind: PersistentVolumeClaim,
          metadata: { name: chosen },
          spec:
            {
              storageClassName: hub-disk,
              accessModes: [ReadWriteOnce],
              resources: { requests: { storage: 1Gi } },
            },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: PersistentVolumeClaim }] },
        }
  - cluster: eu
    expect:
      - {
          apiVersion: v1,
          kind: PersistentVolumeClaim,
          metadata: { name: any },
          spec: { storageClassName: eu-disk },
        }
      - {
          apiVersion: v1,
          kind: PersistentVolumeClaim,
          metadata: { name: chosen },
          spec: { storageClassName: hub-disk },
        }
  - name: an override may remove the class that is no longer there
    patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        overrides:
          - target: { kind: PersistentVolumeClaim, name: any }
            patch:
              [
                { op: remove, path: /spec/storageClassName },
                { op: add, path: /metadata/labels, value: { tier: gold } },
              ]
  - cluster: eu
    expect:
      {
        apiVersion: v1,
        kind: PersistentVolumeClaim,
        metadata: { name: any, labels: { tier: gold } },
        spec: { storageClassName: eu-disk },
      }

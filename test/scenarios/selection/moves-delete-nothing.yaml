version: 1
name: an object that moves between placements and ways of selection is never deleted
clusters: [{ name: hub }, { name: eu }]
steps:
  - namespace: shop
    apply:
      - { apiVersion: v1, kind: Namespace, metadata: { name: shop } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: plain }
        spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, name: a }] }
  - cluster: eu
    namespace: shop
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
  - name: this label would not survive a delete
    cluster: eu
    namespace: shop
    patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, labels: { first: 'yes' } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: contents }
      spec:
        resourceSelectors: [{ apiVersion: v1, kind: Namespace, name: shop, withContents: true }]
  - namespace: shop
    delete:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: plain }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: contents }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - name: the heir has a slip in its manifest
    apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: wrapper }
        data: { a: '{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}' }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: ClusterPlacement
        metadata: { name: wrapped }
        spec: &wrapped
          resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, name: wrapper, unwrap: true }]
  - delete:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: contents }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: contents }
      status: { clusters: [{ name: eu, reason: HandingOver }] }
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: wrapper }
      data: { a: '{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}}' }
  - expectAbsent:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: contents }
  - namespace: shop
    delete: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: renamed }
      spec: *wrapped
  - delete:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: wrapped }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: renamed }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, namespace: shop, labels: { first: 'yes' } }
      data: null
  - name: a manifest's wish to be kept counts before it has reached the copy
    partition: eu
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: wrapper }
      data:
        a: |
          {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop,
            annotations: {fleetwright.dev/keep: 'true'}}}
  - delete:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: renamed }
  - heal: eu
  - expectAbsent:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: renamed }
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: a
        namespace: shop
        labels: { first: 'yes' }
        annotations: { fleetwright.dev/placed-by: null }

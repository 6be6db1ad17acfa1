version: 1
name: what comes out of a Secret stays out of snapshots, status and events, whatever its kind
clusters: [{ name: hub }, { name: eu, nodes: 1 }]
steps:
  - apply:
      - apiVersion: v1
        kind: Secret
        metadata: { name: wrapper }
        stringData:
          agent.yaml: |
            apiVersion: apps/v1
            kind: Deployment
            metadata: { name: agent, annotations: { note: hush-0001 } }
            spec:
              selector: { matchLabels: { app: agent } }
              template:
                metadata: { labels: { app: agent } }
                spec:
                  containers:
                    - { name: c, image: agent, env: [{ name: TOKEN, value: hush-0002 }] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: Secret, name: wrapper, unwrap: true }]
          overrides: [{ target: { kind: Deployment }, merge: { metadata: { annotations: null } } }]
  - cluster: eu
    expect:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: agent }
      status: { readyReplicas: 1 }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: PlacementSnapshot
      metadata: { name: p-resource-snapshot-0 }
      spec: { secretCount: 1 }
  - name: the member quotes the value that it refuses
    patch:
      apiVersion: v1
      kind: Secret
      metadata: { name: wrapper }
      stringData:
        b: '{apiVersion: v1, kind: Service, metadata: {name: s}, spec: {type: hush-0003}}'
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { clusters: [{ name: eu, reason: WriteRefused }] }
  - name: the parser quotes the text that it refuses
    patch:
      apiVersion: v1
      kind: Secret
      metadata: { name: wrapper }
      stringData: { b: 'kind: *hush-0004' }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status:
        conditions:
          - type: Snapshotted
            message: 'cannot unwrap Secret default/wrapper: key b: no valid manifest at line 1'

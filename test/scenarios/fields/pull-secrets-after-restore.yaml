version: 1
name: a pull secret that the hub dropped during a restore is the member's own when it comes back
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        name: app
      imagePullSecrets:
        - name: corp
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: app
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: ServiceAccount
  - wait: 1s
  - cluster: eu
    patch:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        name: app
        managedFields:
          - {}
      imagePullSecrets: null
  - afterRequests: 0
    apply:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        name: app
  - wait: 1s
  - cluster: eu
    patch:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        name: app
      imagePullSecrets:
        - name: corp
  - wait: 1s
  - apply:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        name: app
      imagePullSecrets:
        - name: mirror
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        name: app
      imagePullSecrets:
        - name: mirror
        - name: corp

version: 1
name: a pull secret that was adopted goes with its revision, also when stages
  come meanwhile
invariants:
  - others-fields-stay
clusters:
  - name: hub
  - name: us
steps:
  - apply:
      - apiVersion: v1
        kind: ServiceAccount
        metadata:
          name: app
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata:
        name: all
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: ServiceAccount
            name: app
        whenExists: Adopt
  - wait: 1s
  - apply:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        name: app
      imagePullSecrets:
        - name: mirror
  - delete:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        name: app
    afterRequests: 4
    cluster: us
  - apply:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        name: app
      imagePullSecrets:
        - name: mirror
    cluster: us
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata:
        name: all
      spec:
        rollout:
          stages:
            - name: prod
  - wait: 10s

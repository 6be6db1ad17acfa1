version: 1
name: a drain is acted on although the hub once refuses to list the FleetMembers
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: settings
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: app
        spec:
          resourceSelectors:
            - apiVersion: v1
              kind: ConfigMap
  - wait: 10s
  - failRequests:
      verb: list
      kind: FleetMember
      status: 403
      times: 1
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: FleetMember
      metadata:
        name: eu
      spec:
        drain: true
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: app
      status:
        conditions:
          - type: Drained
            status: 'False'
            reason: CannotMove

version: 1
name: each member has a FleetMember that says why it is down, and whose spec is left alone
clusters:
  - { name: hub }
  - { name: eu, labels: { region: eu } }
  - { name: us }
steps:
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: FleetMember,
        metadata: { name: eu },
        status: { labels: { region: eu }, reachable: true, version: v1.34.0+fleetwright },
      }
  - partition: eu
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: FleetMember,
        metadata: { name: eu },
        status: { reachable: false, reason: Unreachable, version: v1.34.0+fleetwright },
      }
  - heal: eu
  - cluster: eu
    relabel: { zone: a }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: FleetMember,
        metadata: { name: eu },
        status: { labels: { zone: a, region: null }, reachable: true, reason: null },
      }
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: FleetMember, metadata: { name: eu } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: FleetMember,
        metadata: { name: eu },
        status: { reachable: true },
      }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: FleetMember,
        metadata: { name: us },
        spec: { cordon: true },
      }
  - leave: eu
  - leave: us
  - expectAbsent: { apiVersion: fleetwright.dev/v1alpha1, kind: FleetMember, metadata: { name: eu } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: FleetMember,
        metadata: { name: us },
        spec: { cordon: true },
        status: { reason: NotInFleet },
      }

version: 1
name: the hub's pull secrets come and go beside the member's
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      - { apiVersion: v1, kind: ServiceAccount, metadata: { name: app }, imagePullSecrets: [{ name: corp }] }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: ServiceAccount }] },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - cluster: eu
    manager: kubectl-edit
    patch:
      {
        apiVersion: v1,
        kind: ServiceAccount,
        metadata: { name: app },
        imagePullSecrets: [{ name: corp }, { name: local }],
      }
  - expectQuiet: 3s
  - cluster: eu
    manager: kubectl-edit
    patch:
      { apiVersion: v1, kind: ServiceAccount, metadata: { name: app }, imagePullSecrets: [{ name: local }] }
  - cluster: eu
    expect:
      - {
          apiVersion: v1,
          kind: ServiceAccount,
          metadata: { name: app },
          imagePullSecrets: [{ name: corp }, { name: local }],
        }
  - apply:
      - { apiVersion: v1, kind: ServiceAccount, metadata: { name: app }, imagePullSecrets: [{ name: next }] }
  - cluster: eu
    expect:
      - {
          apiVersion: v1,
          kind: ServiceAccount,
          metadata: { name: app },
          imagePullSecrets: [{ name: next }, { name: local }],
        }
  - cluster: eu
    manager: kubectl-edit
    patch:
      { apiVersion: v1, kind: ServiceAccount, metadata: { name: app }, imagePullSecrets: [{ name: next }] }
  - expectQuiet: 3s
  - patch: { apiVersion: v1, kind: ServiceAccount, metadata: { name: app }, imagePullSecrets: null }
  - cluster: eu
    expect:
      - { apiVersion: v1, kind: ServiceAccount, metadata: { name: app }, imagePullSecrets: null }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - expectQuiet: 3s

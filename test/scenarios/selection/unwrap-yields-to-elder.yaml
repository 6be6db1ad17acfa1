version: 1
name: a manifest does not take the name of an object that an older placement selects by a label which the manifest lacks
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: settings
          labels:
            app: web
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: elder
        spec:
          resourceSelectors:
            - apiVersion: v1
              kind: ConfigMap
              labelSelector:
                matchLabels:
                  app: web
          suspend: {}
  - wait: 5s
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: wrapper
        data:
          all: |
            apiVersion: v1
            kind: ConfigMap
            metadata:
              name: settings
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: younger
        spec:
          resourceSelectors:
            - apiVersion: v1
              kind: ConfigMap
              name: wrapper
              unwrap: true
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: younger
      status:
        clusters:
          - name: eu
            state: Conflict

version: 1
name: a database comes and goes with its children
controllers:
  - databases
clusters:
  - name: hub
    nodes: 1
steps:
  - apply:
      apiVersion: db.example.com/v1
      kind: Database
      metadata:
        name: orders
      spec:
        version: '17'
  - expect:
      apiVersion: v1
      kind: Secret
      metadata:
        name: orders-password
  - expect:
      apiVersion: db.example.com/v1
      kind: Database
      metadata:
        name: orders
      spec:
        version: '17'
      status:
        conditions:
          - type: Ready
            status: 'True'
  - delete:
      apiVersion: db.example.com/v1
      kind: Database
      metadata:
        name: orders
      spec:
        version: '17'
  - expectAbsent:
      - apiVersion: v1
        kind: Secret
        metadata:
          name: orders-password
      - apiVersion: apps/v1
        kind: StatefulSet
        metadata:
          name: orders

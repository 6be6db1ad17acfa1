version: 1
name: a database comes and goes with its children
controllers: [databases]
clusters: [{ name: hub, nodes: 1 }]
steps:
  - apply:
      &orders {
        apiVersion: db.example.com/v1,
        kind: Database,
        metadata: { name: orders },
        spec: { version: '17' },
      }
  - expect: &password { apiVersion: v1, kind: Secret, metadata: { name: orders-password } }
  - expect: { <<: *orders, status: { conditions: [{ type: Ready, status: 'True' }] } }
  - delete: *orders
  - expectAbsent: [*password, { apiVersion: apps/v1, kind: StatefulSet, metadata: { name: orders } }]

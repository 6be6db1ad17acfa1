version: 1
hub: { context: hub }
members: []
controllers: [databases]
lease: { namespace: default, name: databases }

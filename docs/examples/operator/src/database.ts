import { defineResource, type ObjectOf, schema } from 'fleetwright'

export const Database = defineResource({
  apiVersion: 'db.example.com/v1',
  kind: 'Database',
  spec: schema.object({
    version: schema.enum(['16', '17'], { description: 'The major version of PostgreSQL.' }),
    replicas: schema.integer({ minimum: 1, maximum: 5, default: 1 }),
  }),
  status: schema.object({}, { readyReplicas: schema.integer(), conditions: schema.conditions() }),
  columns: [{ name: 'Ready', type: 'string', jsonPath: '.status.conditions[?(@.type=="Ready")].status' }],
})
export type Database = ObjectOf<typeof Database>

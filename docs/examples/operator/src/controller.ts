import { apply, type Controller, counter, create, get, log, ownedBy, owns } from 'fleetwright'
import { type Program, randomText, reportStatus } from 'fleetwright'
import { Secret, StatefulSet } from 'fleetwright/kinds'
import { Database } from './database.js'

const passwords = counter({ name: 'database_passwords_total', help: 'Passwords that were generated.' })

/** With `create`, a pass that misses the Secret in its cache fails, and the password stays. */
function* ensurePassword(database: Database): Program<void> {
  const { namespace, name } = database.metadata
  const secret = { ...Secret, metadata: { namespace, name: `${name}-password` } }
  if (yield* get(secret)) return
  yield* create(ownedBy(database, { ...secret, stringData: { password: yield* randomText(32) } }))
  yield* passwords.add(1)
  yield* log('info', 'generated a password', { secret: secret.metadata.name })
}

function applyServers(database: Database): Program<StatefulSet> {
  const { namespace, name } = database.metadata
  const { version, replicas } = database.spec
  const labels = { 'db.example.com/database': name }
  const secretKeyRef = { name: `${name}-password`, key: 'password' }
  const env = [{ name: 'POSTGRES_PASSWORD', valueFrom: { secretKeyRef } }]
  const containers = [{ name: 'postgres', image: `postgres:${version}`, env }]
  const template = { metadata: { labels }, spec: { containers } }
  const spec = { replicas, selector: { matchLabels: labels }, template }
  return apply(ownedBy(database, { ...StatefulSet, metadata: { namespace, name }, spec }))
}

export const databases: Controller = {
  name: 'databases',
  watches: [Database, owns(Secret, Database), owns(StatefulSet, Database)],
  *reconcile(target) {
    const database = yield* get({ ...target, ...Database })
    // The garbage collector deletes the children.
    if (!database || database.metadata.deletionTimestamp) return
    yield* ensurePassword(database)
    const { metadata, status } = yield* applyServers(database)
    const readyReplicas = status?.readyReplicas ?? 0
    const ready =
      status?.observedGeneration === metadata.generation && readyReplicas >= database.spec.replicas
        ? ({ type: 'Ready', status: 'True', reason: 'Running' } as const)
        : ({ type: 'Ready', status: 'False', reason: 'Starting' } as const)
    const report = { conditions: [ready], fields: { readyReplicas } }
    yield* reportStatus(database, report, { progressReasons: ['Starting'] })
  },
}

import { call, type Controller, get, patch, withFinalizer } from 'fleetwright'
import { Database } from '../database.js'

export const BUCKET = 'db.example.com/bucket'

export const backups: Controller = {
  name: 'backups',
  watches: [Database],
  *reconcile(target) {
    const database = yield* get({ ...target, ...Database })
    if (!database) return
    yield* withFinalizer(database, 'db.example.com/backups', {
      *apply(stored) {
        if (stored.metadata.annotations?.[BUCKET]) return
        const bucket = yield* call<string>('createBucket', {})
        yield* patch(stored, { metadata: { annotations: { [BUCKET]: bucket } } })
      },
      *cleanUp({ metadata }) {
        const bucket = metadata.annotations?.[BUCKET]
        if (bucket) yield* call('deleteBucket', bucket)
      },
    })
  },
}

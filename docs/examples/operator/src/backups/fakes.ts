import type { Invariant } from 'fleetwright/fuzz'
import { Database } from '../database.js'
import { BUCKET } from './controller.js'

/** A fake of the storage API, made anew for each run. Without a name, it makes one up. */
export function services() {
  const buckets = new Set<string>()
  let made = 0
  return {
    buckets,
    createBucket({ name = `bucket-${++made}` }: { name?: string }) {
      buckets.add(name)
      return name
    },
    deleteBucket: (name: string) => void buckets.delete(name),
  }
}

export const oneBucketEach: Invariant = {
  name: 'one-bucket-each',
  atRest(fleet) {
    const buckets = fleet.services.buckets as Set<string>
    const named = fleet.list(Database).map(({ metadata }) => metadata.annotations?.[BUCKET] ?? '')
    if (!named.every((name) => buckets.has(name))) return 'a database has no bucket'
    for (const name of buckets) if (!named.includes(name)) return `${name} belongs to no database`
  },
}

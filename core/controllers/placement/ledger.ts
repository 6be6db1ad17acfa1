import {
  anything,
  type Codec,
  type Decoded,
  described,
  integer,
  listOf,
  mapOf,
  struct,
  text,
} from '../../objects/codecs.js'
import { deepFreeze } from '../../objects/json/fields.js'
import { identityOf, type ObjectRef } from '../../objects/object.js'
import type { Estimate } from '../../scheduling/capacity.js'
import { packerOf, unpack } from '../../scheduling/packing.js'

// Schedules are JSON text: a server neither prunes that nor lists its keys in `managedFields`.
const entry = struct(
  { apiVersion: text, kind: text, name: text },
  {
    namespace: text,
    schedule: described("The adapter's schedule, as JSON.", text),
    capacities: described('By member, how many replicas fitted and when, as JSON.', text),
  },
)

const ledger = struct(
  {},
  {
    objects: listOf(entry),
    names: described('In a large fleet, "#<position>" in the JSON stands for one of these.', listOf(text)),
    outages: described(
      'Since when members have been unreachable.',
      listOf(struct({ name: text, since: text }, {})),
    ),
    readyDigest: described('Identifies the copies that were last fully ready.', text),
  },
  'keep',
)

export type Ledger = Decoded<typeof ledger>
export const Ledger: Codec<Ledger> = described(
  'What scheduling remembers. It is stored before it is acted on.',
  ledger,
)

const sum = struct({ apiVersion: text, kind: text, name: text }, { namespace: text, status: anything })
export type Sum = Decoded<typeof sum>
export const Sum: Codec<Sum> = sum

/** What is remembered of one object. */
export interface Memory {
  readonly json?: string
  readonly estimates: ReadonlyMap<string, Estimate>
}

const Estimates = mapOf(listOf(integer(0)))
const MAX_UNPACKED_MEMBERS = 32

/** Text that somebody has spoilt is forgotten, and planned anew. */
export function parseStored(json: string | undefined): unknown {
  try {
    return json === undefined ? undefined : deepFreeze<unknown>(JSON.parse(json))
  } catch {
    return undefined
  }
}

export function memoriesIn({ objects = [], names = [] }: Ledger = {}): ReadonlyMap<string, Memory> {
  return new Map(
    objects.map(({ schedule, capacities, ...ref }) => {
      const stored = parseStored(capacities && unpack(capacities, names))
      const estimates = new Map<string, Estimate>()
      for (const [name, [capacity = 0, atSeconds = 0]] of Object.entries(Estimates.is(stored) ? stored : {}))
        estimates.set(name, [capacity, atSeconds])
      return [identityOf(ref), { json: schedule && unpack(schedule, names), estimates }]
    }),
  )
}

/** With the rest of a status about 1,000 members, it stays below the 1.5 MiB that can be stored. */
const OBJECTS_BYTES = 800_000

/** Collects memories for as long as the status has room for them. */
export class LedgerWriter {
  private readonly objects: Decoded<typeof entry>[] = []
  private readonly names: readonly string[]
  private readonly pack: (json: string) => string
  private bytes = 0

  constructor(members: readonly string[]) {
    this.names = members.length > MAX_UNPACKED_MEMBERS ? members : []
    this.pack = packerOf(this.names)
  }

  /** False if there is no room. */
  add(ref: ObjectRef, { json, estimates }: Memory): boolean {
    if (json === undefined) return true
    const stored = {
      ...ref,
      schedule: this.pack(json),
      ...(estimates.size > 0 && { capacities: this.pack(JSON.stringify(Object.fromEntries(estimates))) }),
    }
    const bytes = this.bytes + new TextEncoder().encode(JSON.stringify(stored)).length
    if (bytes > OBJECTS_BYTES) return false
    this.bytes = bytes
    this.objects.push(stored)
    return true
  }

  finish(): Ledger {
    const { objects, names } = this
    return objects.length === 0 ? {} : { objects, ...(names.length > 0 && { names }) }
  }
}

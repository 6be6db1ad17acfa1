import { integer, listOf, mapOf } from '../../objects/codecs.js'
import { compareText, deepFreeze } from '../../objects/json/fields.js'
import { parseJson } from '../../objects/json/json-text.js'
import { identityOf, type KubeObject, refOf } from '../../objects/object.js'
import { utf8Length } from '../../objects/text/utf8.js'
import type { Estimate } from '../../scheduling/capacity.js'
import type { Refusals } from '../../scheduling/refusals.js'
import type { Ledger } from '../api/status.js'
import { packerOf, unpack } from './packing.js'

/** What is remembered of one object. */
export interface Memory {
  readonly json?: string
  readonly estimates: ReadonlyMap<string, Estimate>
  readonly refusals: Refusals
}

export const NO_MEMORY: Memory = { estimates: new Map(), refusals: new Map() }

/**
 * By member: its estimate, or two zeros, and then when its refusal began, if it refuses. They share a
 * field because the CRDs of release 0.1.0 would prune another.
 */
const Estimates = mapOf(listOf(integer(0)))
const MAX_UNPACKED_MEMBERS = 32

/** Text that somebody has spoilt is forgotten, and planned anew. */
export function parseStored(json: string | undefined): unknown {
  try {
    return json === undefined ? undefined : deepFreeze<unknown>(parseJson(json))
  } catch {
    return undefined
  }
}

export function memoriesIn({ objects = [], names = [] }: Ledger = {}): ReadonlyMap<string, Memory> {
  return new Map(
    objects.map(({ schedule, capacities, ...ref }) => {
      const stored = parseStored(capacities && unpack(capacities, names))
      const estimates = new Map<string, Estimate>()
      const refusals = new Map<string, number>()
      for (const [name, row] of Object.entries(Estimates.is(stored) ? stored : {})) {
        const [capacity = 0, atSeconds = 0, refusedSince] = row
        if (atSeconds > 0 || refusedSince === undefined) estimates.set(name, [capacity, atSeconds])
        if (refusedSince !== undefined) refusals.set(name, refusedSince)
      }
      return [identityOf(ref), { json: schedule && unpack(schedule, names), estimates, refusals }]
    }),
  )
}

/** With the rest of a status about 1,000 members, it stays below the 1.5 MiB that can be stored. */
const OBJECTS_BYTES = 800_000

/** One object's place in the ledger. */
interface LedgerEntry {
  readonly object: KubeObject
  readonly memory: Memory
  /** What stays on record if there is no room for `memory`. */
  readonly before: Memory
}

/** The ledger of as many entries as the status has room for, and the objects that it had none for. */
export function ledgerOf(
  members: readonly string[],
  entries: readonly LedgerEntry[],
): { readonly ledger: Ledger; readonly overflowing: ReadonlySet<KubeObject> } {
  const names = members.length > MAX_UNPACKED_MEMBERS ? members : []
  const pack = packerOf(names)
  const objects: NonNullable<Ledger['objects']>[number][] = []
  let usedBytes = 0
  const fits = (object: KubeObject, { json, estimates, refusals }: Memory): boolean => {
    if (json === undefined) return true
    const rows = new Map<string, readonly number[]>(estimates)
    for (const [name, since] of refusals) rows.set(name, [...(estimates.get(name) ?? [0, 0]), since])
    const sorted = [...rows].sort(([left], [right]) => compareText(left, right))
    const capacities = rows.size > 0 && pack(JSON.stringify(Object.fromEntries(sorted)))
    const stored = { ...refOf(object), schedule: pack(json), ...(capacities && { capacities }) }
    const bytes = usedBytes + utf8Length(JSON.stringify(stored))
    if (bytes > OBJECTS_BYTES) return false
    usedBytes = bytes
    objects.push(stored)
    return true
  }
  const overflowing = new Set<KubeObject>()
  for (const { object, memory, before } of entries) {
    if (fits(object, memory)) continue
    overflowing.add(object)
    fits(object, before)
  }
  return { ledger: objects.length === 0 ? {} : { objects, ...(names.length > 0 && { names }) }, overflowing }
}

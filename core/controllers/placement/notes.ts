import { memory, type Program } from '../../programs/program.js'
import type { Reference } from '../../objects/object.js'
import type { Revision } from '../../snapshots/revision.js'
import { ownerNameOf, type Placement } from './api.js'
import type { Rollout } from './intent.js'
import type { Failures } from './retries.js'
import type { Shares } from './shares.js'

/** What saves work between passes over one generation of a placement. A crash may lose all of it. */
export interface Notes {
  readonly version: string
  failures: Failures
  shares?: ReadonlyMap<string, Shares>
  shaped?: { readonly revision: Revision; readonly rollout: Rollout }
}

const createNotes = (): Map<string, Notes> => new Map()

export function* notesOn(placement: Placement): Program<Notes> {
  const all = yield* memory(createNotes)
  const version = `${placement.metadata.uid}/${placement.metadata.generation}`
  const known = all.get(ownerNameOf(placement))
  if (known?.version === version) return known
  const notes: Notes = { version, failures: new Map() }
  all.set(ownerNameOf(placement), notes)
  return notes
}

export function* forget(placement: Reference): Program<void> {
  const all = yield* memory(createNotes)
  all.delete(ownerNameOf(placement))
}

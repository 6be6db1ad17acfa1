import { type KubeObject, refOf } from '../../core/objects/object.js'
import { placementCrds } from '../../core/placement/api/crds.js'
import { createApiServer } from '../apiserver/server.js'

let last: { readonly atMs: number; readonly stored: readonly KubeObject[] } | undefined

/** The Placement CRDs as a server stores them at that time. Every run starts with them, and they are large. */
export function storedPlacementCrds(atMs: number): readonly KubeObject[] {
  if (last?.atMs === atMs) return last.stored
  const server = createApiServer({ now: () => atMs, random: () => 0 })
  const apply = { verb: 'patch', patchType: 'apply', fieldManager: 'fleetwright' } as const
  const stored = placementCrds.map(
    (body) => server.handle({ ...apply, ...refOf(body), body }).body as KubeObject,
  )
  last = { atMs, stored }
  return stored
}

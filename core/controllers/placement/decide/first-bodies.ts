import type { KubeObject } from '../../../objects/object.js'
import { memory, type Program } from '../../../programs/program.js'
import { sealed } from '../../../programs/unchanging.js'
import { type Copy, type FirstBody, firstBody } from '../../../sync/copy.js'

const createBodies = (): WeakMap<Copy, { readonly sourceUid?: string; readonly body: KubeObject }> =>
  new WeakMap()

/** `firstBody`, made once for all members. Frozen, it needs no copy for each request that waits. */
export function* sharedFirstBody(): Program<FirstBody> {
  const bodies = yield* memory(createBodies)
  return (copy, sourceUid) => {
    const known = bodies.get(copy)
    if (known && known.sourceUid === sourceUid) return known.body
    const body = sealed(firstBody(copy, sourceUid))
    bodies.set(copy, { sourceUid, body })
    return body
  }
}

import { canonicalDigest } from '../../../objects/json/canonical-json.js'
import type { KubeObject } from '../../../objects/object.js'
import { memory, type Program } from '../../../programs/program.js'
import type { Copy } from '../../../sync/copy.js'
import { changedSecretKeys, type DriftCheck, hasDrifted } from '../../../sync/difference.js'

/** By uid, the digest of a Secret's values, where a webhook made them of our write. */
const createHooked = (): Map<string | undefined, string> => new Map()

const digestOfValues = ({ data = {} }: KubeObject): string => canonicalDigest(data)

/** Call it with what an apply has stored. Only that tells a webhook's values from an edit without a trace. */
export function* noteApplied(copy: Copy, stored: KubeObject): Program<void> {
  if (changedSecretKeys(copy, stored).length > 0)
    (yield* memory(createHooked)).set(stored.metadata.uid, digestOfValues(stored))
}

/**
 * The runtime's objects never change, and the digest in an object's own mark fixes what it is compared with. It leaves
 * out the hub's ignored values, by which the member's list items are recognised.
 */
const createAnswers = (): WeakMap<KubeObject, { readonly drifted: boolean; readonly copy: Copy }> =>
  new WeakMap()

/** `hasDrifted`, and for a Secret also a value that is neither the wanted one nor a webhook's. */
export function* driftCheck(): Program<DriftCheck> {
  const [answers, hooked] = [yield* memory(createAnswers), yield* memory(createHooked)]
  const leavesTrace: DriftCheck = (copy, observed) => {
    const known = answers.get(observed)
    if (known && (!copy.ignored || known.copy === copy)) return known.drifted
    const drifted = hasDrifted(copy, observed)
    answers.set(observed, { drifted, copy })
    return drifted
  }
  return (copy, observed) =>
    leavesTrace(copy, observed) ||
    (changedSecretKeys(copy, observed).length > 0 &&
      hooked.get(observed.metadata.uid) !== digestOfValues(observed))
}

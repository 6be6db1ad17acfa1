import { canonicalDigest } from '../../../objects/json/canonical-json.js'
import { jsonEqual } from '../../../objects/json/fields.js'
import type { KubeObject } from '../../../objects/object.js'
import { memory, type Program } from '../../../programs/program.js'
import { isSecret } from '../../../snapshots/format.js'
import type { Copy } from '../../../sync/copy.js'
import { changedSecretKeys, type DriftCheck, hasDrifted } from '../../../sync/difference.js'

/** How an object compares with a copy. */
interface Answer {
  readonly copy: Copy
  readonly observed: KubeObject
  readonly drifted: boolean
  readonly hasOtherValues: boolean
}

interface Findings {
  /** By uid, the digest of a Secret's values, where a webhook made them of our write. */
  readonly hooked: Map<string | undefined, string>
  /**
   * The runtime's objects never change, and the digest in an object's own mark fixes what it is compared with. It leaves
   * out the hub's ignored values, by which the member's list items are recognised.
   */
  readonly answers: WeakMap<KubeObject, Answer>
  /** Most members make the same of a copy. */
  readonly latest: WeakMap<Copy, Answer>
}

const createFindings = (): Findings => ({ hooked: new Map(), answers: new WeakMap(), latest: new WeakMap() })

const digestOfValues = ({ data = {} }: KubeObject): string => canonicalDigest(data)

/** Whether they are equal in all that a copy is compared with. */
function areAlike(left: KubeObject, right: KubeObject): boolean {
  for (const key in left) if (key !== 'metadata' && !jsonEqual(left[key], right[key])) return false
  for (const key in right) if (!(key in left)) return false
  const [one, other] = [left.metadata, right.metadata]
  return (
    jsonEqual(one.labels, other.labels) &&
    jsonEqual(one.annotations, other.annotations) &&
    jsonEqual(one.managedFields, other.managedFields)
  )
}

/** Whether it takes next to nothing to see again that two objects are alike. */
const sharesParts = (left: KubeObject, right: KubeObject): boolean =>
  left !== right && left.metadata.managedFields === right.metadata.managedFields

function compare({ latest }: Findings, copy: Copy, observed: KubeObject): Answer {
  // Any field may be ignored, and then its value counts.
  const last = copy.ignored ? undefined : latest.get(copy)
  if (last && areAlike(last.observed, observed)) return last
  const hasOtherValues = changedSecretKeys(copy, observed).length > 0
  const answer = { copy, observed, drifted: hasDrifted(copy, observed), hasOtherValues }
  latest.set(copy, answer)
  return answer
}

/** Call it with what an apply has stored. Only that tells a webhook's values from an edit without a trace. */
export function* noteApplied(copy: Copy, stored: KubeObject): Program<void> {
  if (!isSecret(stored)) return
  const findings = yield* memory(createFindings)
  if (compare(findings, copy, stored).hasOtherValues)
    findings.hooked.set(stored.metadata.uid, digestOfValues(stored))
}

/** `hasDrifted`, and for a Secret also a value that is neither the wanted one nor a webhook's. */
export function* driftCheck(): Program<DriftCheck> {
  const findings = yield* memory(createFindings)
  const { answers, hooked } = findings
  return (copy, observed) => {
    let known = answers.get(observed)
    if (!known || (copy.ignored && known.copy !== copy)) {
      known = compare(findings, copy, observed)
      if (!sharesParts(known.observed, observed)) answers.set(observed, known)
    }
    return (
      known.drifted ||
      (known.hasOtherValues && hooked.get(observed.metadata.uid) !== digestOfValues(observed))
    )
  }
}

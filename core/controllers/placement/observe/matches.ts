import * as E from 'fp-ts/lib/Either.js'
import type { KubeObject } from '../../../objects/object.js'
import type { Policy } from '../../../placement/api/policy.js'
import type { Verdict } from '../../../placement/api/problems.js'
import { isWide, narrowed } from '../../../placement/api/selectors.js'
import type { PlacementStatus } from '../../../placement/api/status.js'
import { MATCHED, matchedVerdict, namedObjectsAmiss } from '../../../placement/what-to-report/matched.js'
import { get } from '../../../programs/client.js'
import { all, attempt, fleet, type Program, requeue } from '../../../programs/program.js'
import { selectResources } from '../../../programs/snapshot-store/select.js'
import { isSecret } from '../../../snapshots/format.js'
import { readWideSelection, type WideSelection } from '../select/selection.js'

/** What the pass has read already. */
interface Known {
  readonly selected?: readonly KubeObject[]
  readonly placed?: readonly KubeObject[]
  readonly scheduled?: boolean
}

/** Undefined if the hub cannot tell. A kind that it does not have has no objects, and the others' are still read. */
function* readSelected(
  { spec }: Policy,
  namespace: string | undefined,
  live: boolean,
): Program<readonly KubeObject[] | undefined> {
  let selectors = spec.resourceSelectors.map(narrowed)
  for (;;) {
    const read = yield* attempt(selectResources(selectors, { namespace, live }))
    if (E.isLeft(read)) yield* requeue('backoff')
    const result = E.flattenW(read)
    if (E.isRight(result)) return result.right
    if (result.left._tag !== 'UnknownSelectedKind') return undefined
    selectors = selectors.toSpliced(result.left.selector, 1)
  }
}

/** What the selectors match, what they place, and what is amiss between the two. */
function* readMatches(
  placement: KubeObject,
  policy: Policy,
  known: Known,
  live: boolean,
): Program<WideSelection | undefined> {
  const { resourceSelectors } = policy.spec
  if (resourceSelectors.some(isWide)) {
    const read = yield* attempt(readWideSelection(placement, resourceSelectors, { live }))
    if (E.isLeft(read)) yield* requeue('backoff')
    return E.getOrElseW(() => undefined)(E.flattenW(read))
  }
  const matched =
    (!live && known.selected) || (yield* readSelected(policy, placement.metadata.namespace, live))
  return matched && { matched, objects: matched, mismatches: [] }
}

function* judge(
  placement: KubeObject,
  policy: Policy,
  known: Known,
  live: boolean,
): Program<Verdict | undefined> {
  const { members } = yield* fleet()
  const found = yield* readMatches(placement, policy, known, live)
  if (!found) return undefined
  const { placed = found.objects, scheduled = false } = known
  const { namespace } = placement.metadata
  const input = {
    policy,
    namespace,
    members,
    selected: found.matched,
    beyond: found.mismatches,
    placed,
    scheduled,
  }
  const verdict = matchedVerdict(input)
  if (verdict.status === 'True') return verdict
  // Whether a Secret is ever copied depends on its type, which its name does not tell.
  const secrets = namedObjectsAmiss(input).filter((x) => isSecret(x) && x.metadata.namespace)
  const read = yield* all(secrets.map((secret) => attempt(get(secret, { live }))))
  const passedOver = read.flatMap((each) => (E.isRight(each) && each.right) || [])
  return matchedVerdict({ ...input, passedOver })
}

/** The `Matched` condition, or undefined if the hub's objects cannot be read. */
export function* readMatched(
  placement: KubeObject,
  { conditions }: PlacementStatus,
  policy: Policy,
  known: Known,
): Program<Verdict | undefined> {
  const verdict = yield* judge(placement, policy, known, false)
  const stored = conditions?.find(({ type }) => type === MATCHED)
  // A cache can replay states that the hub has left, as it does after a restart.
  const isNews = stored && verdict && stored.reason !== verdict.reason
  return isNews && policy.spec.resourceSelectors.some((each) => each.name ?? isWide(each))
    ? yield* judge(placement, policy, known, true)
    : verdict
}

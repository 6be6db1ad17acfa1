import * as E from 'fp-ts/lib/Either.js'
import { groupBy } from '../../../objects/group-by.js'
import { identityOf, type Kind, type KubeObject } from '../../../objects/object.js'
import { policyOf } from '../../../placement/api/policy.js'
import { isWide, narrowed } from '../../../placement/api/selectors.js'
import { selectorsOf } from '../../../placement/who-owns-a-copy/rivals.js'
import { reachesWidely, wishedThrough } from '../../../placement/who-owns-a-copy/wide-rivals.js'
import { get } from '../../../programs/client.js'
import { all, attempt, type Program, ProgramFailure } from '../../../programs/program.js'
import { selectResources } from '../../../programs/snapshot-store/select.js'
import { wrapperOf } from '../../../snapshots/provenance.js'
import { readWideSelection } from './selection.js'
import { openWrapper } from './wrappers.js'

function* bringsIn(
  rival: KubeObject,
  identities: ReadonlySet<string>,
  kinds: readonly Kind[],
): Program<boolean> {
  const policy = policyOf(rival)
  if (E.isLeft(policy)) return false
  const read = yield* attempt(readWideSelection(rival, policy.right.spec.resourceSelectors, { kinds }))
  // What halts the rival must not halt this placement with it.
  if (E.isLeft(read) && !['Refused', 'UnknownKind'].includes(read.left._tag))
    throw new ProgramFailure(read.left)
  const selection = E.flattenW(read)
  return E.isRight(selection) && selection.right.objects.some((x) => identities.has(identityOf(x)))
}

/** Those rivals whose wide selectors, by the cache, bring in one of these objects. It spares the others a live read. */
export function* readWideClaimants(
  rivals: readonly KubeObject[],
  objects: readonly KubeObject[],
  kinds: readonly Kind[],
): Program<KubeObject[]> {
  const reaching = rivals.filter((rival) => reachesWidely(rival, objects))
  const identities = new Set(reaching.length > 0 ? objects.map(identityOf) : [])
  const claims = yield* all(reaching.map((rival) => bringsIn(rival, identities, kinds)))
  return reaching.filter((_, index) => claims[index])
}

/** Of these copies and their originals, those that a halted placement's wide selectors are meant for. */
export function* readWideWish(
  halted: KubeObject,
  copies: readonly KubeObject[],
  originals: readonly KubeObject[],
): Program<KubeObject[]> {
  const { namespace } = halted.metadata
  const isInReach = ({ metadata }: KubeObject): boolean =>
    (namespace ?? metadata.namespace) === metadata.namespace
  const wide = selectorsOf(halted).filter(isWide)
  const matches = yield* all(
    wide.map((selector) => selectResources([narrowed(selector)], { namespace, live: true })),
  )
  return wide.flatMap((selector, index) => {
    const matched = matches[index]
    return matched && E.isRight(matched)
      ? wishedThrough(selector, matched.right, copies, originals).filter(isInReach)
      : []
  })
}

/** All that the wrapper of these copies holds, in either scope. */
function* readManifests([copy]: readonly KubeObject[]): Program<KubeObject[]> {
  const ref = copy && wrapperOf(copy)
  const found = ref && (yield* attempt(get(ref, { live: true })))
  // A kind that nobody selects any more may be one that we may no longer read.
  if (found && E.isLeft(found) && found.left._tag !== 'Refused') throw new ProgramFailure(found.left)
  const opened = found && E.isRight(found) && found.right && (yield* openWrapper(found.right))
  const manifests = opened && E.isRight(opened) ? opened.right : []
  return manifests.flatMap((x) => [x.namespaced, x.clusterWide])
}

/** The originals, where that of an unwrapped copy is its manifest, and not the hub's object of its name. */
export function* readSources(
  copies: readonly KubeObject[],
  originals: readonly KubeObject[],
): Program<KubeObject[]> {
  const unwrapped = copies.filter(wrapperOf)
  const identities = new Set(unwrapped.map(identityOf))
  const byWrapper = groupBy(unwrapped, (copy) => identityOf(wrapperOf(copy) ?? copy))
  const manifests = yield* all([...byWrapper.values()].map(readManifests))
  return [
    ...originals.filter((original) => !identities.has(identityOf(original))),
    ...manifests.flat().filter((x) => identities.has(identityOf(x))),
  ]
}

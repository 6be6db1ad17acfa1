import * as E from 'fp-ts/lib/Either.js'
import { compareText, deepFreeze } from '../../objects/json/fields.js'
import { identityOf, type Kind, kindKey, type KubeObject } from '../../objects/object.js'
import { cleanResource } from '../../snapshots/clean.js'
import { digestsOf, mayHoldHubDefaults, type Revision } from '../../snapshots/revision.js'
import { type Copy, copyOf } from '../../sync/copy.js'
import type { Owner } from '../../sync/marks.js'
import { fillingsOf, type Named } from '../api/placeholders.js'
import type { MemberProblem } from '../api/problems.js'
import type { IgnoredFields } from '../api/spec.js'
import { ignoredIn } from './ignored.js'
import { type NumberedOverride, overridden, targets } from './overrides.js'

/** What one member should hold. Its maps are keyed by identity. */
export interface Wanted {
  /** Undefined for a member that is not selected. */
  readonly revision?: Revision
  /** The positions of the overrides that the member gets, and what they fill in. */
  readonly variant: string
  readonly kinds: readonly Kind[]
  readonly copies: ReadonlyMap<string, Copy>
  /** Objects that are wanted but could not be shaped. Their copies are neither written nor deleted. */
  readonly failures: ReadonlyMap<string, MemberProblem>
  /** Objects of the revision that the schedule keeps from this member. */
  readonly withdrawn?: ReadonlySet<string>
}

export const NOTHING_WANTED: Wanted = { variant: '', kinds: [], copies: new Map(), failures: new Map() }

export function distinctKinds(objects: readonly Kind[]): Kind[] {
  const kinds = new Map(
    objects.map(({ apiVersion, kind }) => [kindKey({ apiVersion, kind }), { apiVersion, kind }]),
  )
  return [...kinds].sort(([left], [right]) => compareText(left, right)).map(([, kind]) => kind)
}

/** Frozen, because many members share it and adapters are shown it. */
export const sharedCopyOf = (content: KubeObject, owner: Owner, ignored?: readonly string[]): Copy =>
  deepFreeze(copyOf(content, owner, ignored))

function copyIn(
  revision: Revision | undefined,
  content: KubeObject,
  owner: Owner,
  ignored?: readonly string[],
): Copy {
  const copy = copyOf(content, owner, ignored, revision && digestsOf(revision))
  return deepFreeze(revision && mayHoldHubDefaults(revision) ? { ...copy, hasHubDefaults: true } : copy)
}

/** A revision as a member without overrides gets it. Older rules may have cleaned it, so today's do too. */
export function plainlyWanted(
  owner: Owner,
  revision: Revision,
  ignoreFields: readonly IgnoredFields[] = [],
): Wanted {
  const copies = revision.resources.map((resource) =>
    copyIn(revision, cleanResource(resource), owner, ignoredIn(resource, ignoreFields)),
  )
  return {
    revision,
    ...NOTHING_WANTED,
    kinds: distinctKinds(revision.resources),
    copies: new Map(copies.map((copy) => [copy.identity, copy])),
  }
}

/** The same for members of which these overrides make the same. */
export const variantOf = (overrides: readonly NumberedOverride[], member: Named): string =>
  overrides.map(([index, { merge }]) => (merge ? `${index}${fillingsOf(merge, member)}` : index)).join()

/** By revision, object and variant. Members that differ in one object share their copies of the others. */
export type Overridden = Map<string, E.Either<MemberProblem, Copy>>

export function withOverrides(
  owner: Owner,
  plain: Wanted,
  overrides: readonly NumberedOverride[],
  member: Named,
  made: Overridden,
  ignoreFields: readonly IgnoredFields[] = [],
): Wanted {
  const copies = new Map(plain.copies)
  const failures = new Map<string, MemberProblem>()
  for (const resource of plain.revision?.resources ?? []) {
    const own = overrides.filter(([, override]) => targets(override, resource))
    if (own.length === 0) continue
    const identity = identityOf(resource)
    const key = `${plain.revision?.index} ${identity} ${variantOf(own, member)}`
    const asCopy = E.map((content: KubeObject) =>
      copyIn(plain.revision, content, owner, ignoredIn(resource, ignoreFields)),
    )
    const result = made.get(key) ?? asCopy(overridden(cleanResource(resource), own, member))
    made.set(key, result)
    if (E.isRight(result)) copies.set(identity, result.right)
    else if (copies.delete(identity)) failures.set(identity, result.left)
  }
  return { ...plain, variant: variantOf(overrides, member), copies, failures }
}

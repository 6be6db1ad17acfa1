import { itemsAt, own, valueAt } from '../objects/json/fields.js'
import { parseJson } from '../objects/json/json-text.js'
import type { KubeObject } from '../objects/object.js'
import { ourEntries } from './our-entries.js'
import { DIGEST_ANNOTATION, PULL_SECRETS_ANNOTATION } from './marks.js'

// A ServiceAccount's pull secrets are one atomic list, to which members' registries append. `managedFields`
// cannot say who put each there, so a mark lists the hub's. It is no part of the digest.

export const hasPullSecrets = ({ apiVersion, kind }: KubeObject): boolean =>
  kind === 'ServiceAccount' && apiVersion === 'v1'

const secretsOf = (account: KubeObject | undefined): readonly unknown[] =>
  itemsAt(account, 'imagePullSecrets')

const nameOf = (secret: unknown): string => {
  const name = valueAt(secret, 'name')
  return typeof name === 'string' ? name : ''
}

export const pullSecretsMark = (content: KubeObject): string => JSON.stringify(secretsOf(content).map(nameOf))

function recordedNames({ metadata }: KubeObject): readonly unknown[] | undefined {
  try {
    const names: unknown = parseJson(own(metadata.annotations, PULL_SECRETS_ANNOTATION) ?? 'null')
    return Array.isArray(names) ? names : undefined
  } catch {
    return undefined
  }
}

const ownsField = ({ metadata }: KubeObject, ...path: readonly string[]): boolean =>
  ourEntries(metadata.managedFields ?? []).some(({ fieldsV1 }) => valueAt(fieldsV1, ...path))

const ownsList = (account: KubeObject): boolean => ownsField(account, 'f:imagePullSecrets')

/** The digest that the copy would have with these pull secrets, or with none. */
type DigestWith = (secrets: readonly unknown[] | undefined) => string

/** Release 0.1.0 left no mark. Its digest may tell how much of the list it wrote; else it wrote all that it owns. */
function unrecordedNames(observed: KubeObject, digestWith: DigestWith): readonly string[] {
  const digest = own(observed.metadata.annotations, DIGEST_ANNOTATION)
  const present = secretsOf(observed)
  if (digest === undefined || present.length === 0 || digest === digestWith(undefined)) return []
  const last = present.findIndex((_, index) => digest === digestWith(present.slice(0, index + 1)))
  return (last < 0 && ownsList(observed) ? present : present.slice(0, last + 1)).map(nameOf)
}

/**
 * The list to apply: the hub's pull secrets and the member's. Undefined where the list can be left to the
 * member. `isSettled` says that the observed list will do, whoever owns it.
 */
export function blendPullSecrets(
  wanted: { readonly content: KubeObject; readonly digest: string },
  observed: KubeObject | undefined,
  digestWith: DigestWith,
): { readonly secrets: readonly unknown[]; readonly isSettled: boolean } | undefined {
  const [hubs, present] = [secretsOf(wanted.content), secretsOf(observed)]
  if (observed === undefined) return hubs.length > 0 ? { secrets: hubs, isSettled: false } : undefined
  const names = hubs.map(nameOf)
  const isCurrent = own(observed.metadata.annotations, DIGEST_ANNOTATION) === wanted.digest
  const recorded = recordedNames(observed)
  const placed = isCurrent ? names : (recorded ?? unrecordedNames(observed, digestWith))
  const appended = present.filter((secret) => ![...names, ...placed].includes(nameOf(secret)))
  const isLeftAlone =
    appended.length === 0 ? present.length === 0 : !ownsList(observed) && appended.length === present.length
  // An apply does not remove a mark that a restore has left to nobody, and it would later cost the member those names.
  const isStale =
    !!recorded?.length && !ownsField(observed, 'f:metadata', 'f:annotations', `f:${PULL_SECRETS_ANNOTATION}`)
  if (hubs.length === 0 && isLeftAlone && !isStale) return undefined
  const isWhole = isCurrent && names.every((name) => present.some((secret) => nameOf(secret) === name))
  // An unmarked copy is written once when a member appends to it, while its digest still tells what is whose.
  return { secrets: isWhole ? present : [...hubs, ...appended], isSettled: isWhole && recorded !== undefined }
}

import * as E from 'fp-ts/lib/Either.js'
import type { Manifest } from '../../core/documents/manifests.js'
import type { Problem } from '../../core/objects/codecs.js'
import { itemsAt, valueAt } from '../../core/objects/json/fields.js'
import {
  amendMetadata,
  describeRef,
  groupKind,
  identityOf,
  kindKey,
  type KubeObject,
  NAMESPACE,
  type ObjectRef,
  refOf,
} from '../../core/objects/object.js'
import { lastApplied } from '../../core/placement/what-would-change/apply-patch.js'
import { type ApiResponse, isAbsence, type ServedKind, succeeded } from '../../core/programs/wire.js'
import { type AskHub, asWritten, dryRun, dryRunElsewhere, isUnchanged } from './dry-run.js'
import type { HubEdit } from './overlay.js'
import { isUnanswered, lacksRight, messageOf, refusalOf } from './refusals.js'

const DEFINITION = 'apiextensions.k8s.io/CustomResourceDefinition'

interface ApplyOptions {
  /** For objects that name none. */
  readonly namespace: string
  /** Whether the user named it, so that an object in another one is a mistake. */
  readonly isNamespaceGiven?: boolean
  /** Applies every object server-side, as this manager. */
  readonly fieldManager?: string
}

/** What applying one manifest would do on the hub. */
export interface AppliedObject {
  readonly action: 'create' | 'update' | 'none'
  readonly object: ObjectRef
  /** Why the hub could not judge it, so that it is taken as written. */
  readonly unchecked?: string
}

export interface Rehearsal extends HubEdit {
  readonly applied: readonly AppliedObject[]
}

/** The hub refuses some manifests, or could not be asked. */
type Setback = { readonly problems: readonly Problem[] } | { readonly unanswered: string }

interface Tried extends AppliedObject {
  readonly stored: KubeObject
}

const refused = ({ object, position }: Manifest, why: string): E.Either<Setback, never> =>
  E.left({ problems: [{ path: [], position, message: `${describeRef(object)}: ${why}` }] })

function failed(manifest: Manifest, response: ApiResponse): E.Either<Setback, never> {
  if (!isUnanswered(response))
    return refused(manifest, `the hub refuses it: ${refusalOf(manifest.object, response)}`)
  const hint = lacksRight(response) ? '; a dry run needs the same rights as applying does' : ''
  return E.left({ unanswered: `${describeRef(manifest.object)}: ${messageOf(response)}${hint}` })
}

function gathered<A>(results: readonly E.Either<Setback, A>[]): E.Either<Setback, readonly A[]> {
  const setbacks = results.filter(E.isLeft).map(({ left }) => left)
  const problems = setbacks.flatMap((each) => ('problems' in each ? each.problems : []))
  return problems.length > 0 ? E.left({ problems }) : E.sequenceArray(results)
}

function kindsDefinedBy(object: KubeObject): ServedKind[] {
  if (groupKind(object) !== DEFINITION) return []
  const at = (...path: string[]): string => String(valueAt(object.spec, ...path))
  return itemsAt(object.spec, 'versions')
    .filter((version) => valueAt(version, 'served'))
    .map((version) => ({
      apiVersion: `${at('group')}/${String(valueAt(version, 'name'))}`,
      kind: at('names', 'kind'),
      plural: at('names', 'plural'),
      namespaced: at('scope') === 'Namespaced',
      verbs: ['create', 'delete', 'deletecollection', 'get', 'list', 'patch', 'update', 'watch'],
      subresources: [],
    }))
}

/** Gives a namespaced object its namespace, and takes it from any other. */
async function locate(
  ask: AskHub,
  manifest: Manifest,
  defined: readonly ServedKind[],
  options: ApplyOptions,
): Promise<E.Either<Setback, Manifest>> {
  const { apiVersion, kind, metadata } = manifest.object
  const inFiles = defined.find((each) => kindKey(each) === kindKey(manifest.object))
  const served = inFiles ? { status: 200, body: inFiles } : await ask({ verb: 'discover', apiVersion, kind })
  if (!succeeded(served)) return failed(manifest, served)
  const namespace = (served.body as ServedKind).namespaced
    ? metadata.namespace || options.namespace
    : undefined
  if (options.isNamespaceGiven && namespace !== undefined && namespace !== options.namespace)
    return refused(
      manifest,
      `it is not in the namespace ${JSON.stringify(options.namespace)}, which --namespace names`,
    )
  return E.right({ ...manifest, object: amendMetadata(manifest.object, { namespace }) })
}

/** Admission may look for another object, such as a pod's ServiceAccount, which the dry runs have not stored. */
function missedIn(
  response: ApiResponse,
  object: KubeObject,
  all: readonly Manifest[],
): KubeObject | undefined {
  const message = messageOf(response).toLowerCase()
  if (![403, 404].includes(response.status)) return undefined
  return all
    .map((each) => each.object)
    .find(({ kind, metadata: { name, namespace } }) => {
      const [sort, isNear] = [kind.toLowerCase(), !namespace || namespace === object.metadata.namespace]
      const missing = [
        `${sort} "${name}" not found`,
        `${sort}s.rbac.authorization.k8s.io "${name}" not found`,
        `no ${sort} with name ${name} was found`,
      ]
      return isNear && missing.some((words) => message.includes(words))
    })
}

/** `earlier` are the namespaces and CRDs, which go first. */
async function tryOne(
  ask: AskHub,
  manifest: Manifest,
  all: readonly Manifest[],
  earlier: readonly Tried[],
  { fieldManager }: ApplyOptions,
): Promise<E.Either<Setback, Tried>> {
  const { object } = manifest
  const ref = refOf(object)
  const changed = earlier.filter(({ action }) => action !== 'none')
  const isRedefined = changed
    .flatMap(({ stored }) => kindsDefinedBy(stored))
    .some((each) => kindKey(each) === kindKey(object))
  const isHomeless = changed.some(
    (each) =>
      each.action === 'create' &&
      identityOf(each.object) === identityOf({ ...NAMESPACE, name: ref.namespace ?? '' }),
  )
  const found = await ask({ verb: 'get', ...ref })
  const isNewKind = isRedefined && valueAt(found.body, 'reason') === 'UnknownKind'
  if (!succeeded(found) && !isAbsence(found) && !isNewKind) return failed(manifest, found)
  const live = succeeded(found) ? (found.body as KubeObject) : undefined
  if (live && E.isLeft(E.tryCatch(() => lastApplied(live), String)))
    return refused(manifest, 'its last-applied annotation on the hub is not JSON')
  const action = live ? 'update' : 'create'
  const unchecked = (why: string): E.Either<never, Tried> =>
    E.right({ action, object: ref, stored: asWritten(object, live), unchecked: why })
  if (isNewKind) return unchecked('the hub does not have its CRD yet')

  const response = await (isHomeless ? dryRunElsewhere(ask, object) : dryRun(ask, object, live, fieldManager))
  if (!response) return unchecked('the hub does not have its namespace yet')
  if (succeeded(response)) {
    const stored = response.body as KubeObject
    return E.right({ action: live && isUnchanged(live, stored) ? 'none' : action, object: ref, stored })
  }
  if (isRedefined && [400, 422, 500].includes(response.status))
    return unchecked('the hub does not have its changed CRD yet')
  const missed = missedIn(response, object, all)
  return missed ? unchecked(`the hub does not have ${describeRef(missed)} yet`) : failed(manifest, response)
}

/** Learns by dry runs what the hub would hold after these manifests were applied. */
export async function rehearse(
  ask: AskHub,
  manifests: readonly Manifest[],
  options: ApplyOptions,
): Promise<E.Either<Setback, Rehearsal>> {
  const kinds = manifests.flatMap(({ object }) => kindsDefinedBy(object))
  const located = gathered(await Promise.all(manifests.map((each) => locate(ask, each, kinds, options))))
  if (E.isLeft(located)) return located
  // Each apply of an object undoes the one before.
  const all = [...new Map(located.right.map((each) => [identityOf(each.object), each])).values()]
  const goesFirst = ({ object }: Manifest): boolean =>
    [DEFINITION, groupKind(NAMESPACE)].includes(groupKind(object))
  let tried: readonly Tried[] = []
  for (const batch of [all.filter(goesFirst), all.filter((each) => !goesFirst(each))]) {
    const results = gathered(await Promise.all(batch.map((each) => tryOne(ask, each, all, tried, options))))
    if (E.isLeft(results)) return results
    tried = [...tried, ...results.right]
  }
  const objects = tried.filter(({ action }) => action !== 'none').map(({ stored }) => stored)
  return E.right({ kinds, objects, applied: tried.map(({ stored, ...rest }) => rest) })
}

import { type Fields, isFields, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, groupKind, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import type { BuiltInInvariant, OurWrite } from '../../invariant.js'
import { acceptsNew } from '../at-rest/trial.js'
import { counterpartOf, isAlike, tellablePart } from '../model/counterparts.js'
import { ourSetIn } from '../model/field-sets.js'
import { autoscalerOf, isWorkload, totalOf } from '../model/ledger.js'
import { annotationOf, isMark, markedOwner, OUR_MANAGER } from '../model/marks.js'
import { contentOf, differingPaths, managersOf, type Path, valueUnder, withValue } from '../model/paths.js'
import type { Placement } from '../model/placement.js'
import { canHold, isUnchanged } from '../model/server.js'
import { ignoredPathsOf, REPLICAS } from '../model/shape.js'
import type { Chronicle } from '../past/chronicle.js'
import { pullSecretsOf } from '../past/copy-record.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'

/** Maps in which no key can make another invalid, so that there is never a need to clear one. */
const PLAIN_MAPS: readonly Path[] = [['metadata', 'labels'], ['metadata', 'annotations'], ['data']]

const keysOf = (object: KubeObject, map: Path): Path[] => {
  const fields = valueAt(object, ...map)
  return Object.keys(isFields(fields) ? fields : {}).flatMap((key) => (isMark(key) ? [] : [[...map, key]]))
}

function lostAddition(
  chronicle: Chronicle,
  { cluster, request }: OurWrite,
  before: KubeObject,
  after: KubeObject,
): string | undefined {
  const isHooked = (path: Path): boolean =>
    !!request.mutations?.some((patch: Fields) => valueAt(patch, ...path) !== undefined)
  const lost = PLAIN_MAPS.flatMap((map) => keysOf(before, map)).find((path) => {
    if (valueAt(after, ...path) !== undefined || isHooked(path)) return false
    const managers = managersOf(before, path)
    return (
      managers.length > 0 &&
      !managers.includes(OUR_MANAGER) &&
      valueAt(before, 'binaryData') === undefined &&
      valueAt(after, 'binaryData') === undefined
    )
  })
  if (lost) return `/${lost.join('/')}`
  const finalizer = before.metadata.finalizers?.find((each) => !after.metadata.finalizers?.includes(each))
  if (finalizer !== undefined) return `the finalizer ${finalizer}`
  if (groupKind(before) !== '/ServiceAccount' || isHooked(['imagePullSecrets'])) return undefined
  const { appended } = chronicle.copyRecord(cluster, before)
  const secret = pullSecretsOf(before).find(
    (name) => appended.has(name) && !pullSecretsOf(after).includes(name),
  )
  return secret === undefined ? undefined : `the pull secret ${String(secret)}`
}

/** The fields that a placement leaves to the member. Zero pauses an autoscaler, so there the count follows the hub. */
function ownPathsOf(
  chronicle: Chronicle,
  placement: Placement | undefined,
  { cluster, before }: OurWrite,
  after: KubeObject,
): Path[] {
  if (!placement) return []
  const resources = chronicle.revisionGiven(placement, cluster)?.content()?.resources
  const isLoose =
    before &&
    isWorkload(after) &&
    (autoscalerOf(after, resources?.values() ?? [])
      ? totalOf(before) > 0 && totalOf(after) > 0
      : placement.spec.replicas?.mode === 'Member')
  return [...ignoredPathsOf(placement, after), ...(isLoose ? [REPLICAS] : [])]
}

/** An index counts the hub's items, and a copy may have them elsewhere. */
const isInPlace = (source: unknown, copy: KubeObject, path: Path): boolean =>
  path.every((step, i) => {
    const name = [...path.slice(0, i + 1), 'name']
    return !/^\d+$/.test(step) || valueUnder(source, name) === valueUnder(copy, name)
  })

/** Whether a path through lists leads to a value whose item is still there, so that the value must be too. */
function isFollowed(
  before: KubeObject | undefined,
  after: KubeObject,
  path: Path,
  all: readonly Path[],
): boolean {
  const depth = path.findLastIndex((step) => /^\d+$/.test(step))
  const [list, rest] = [path.slice(0, depth), path.slice(depth + 1)]
  const item = valueUnder(after, path.slice(0, depth + 1))
  const earlier = counterpartOf(after, before, list)
  return (
    annotationOf(before, 'placed-digest') === annotationOf(after, 'placed-digest') &&
    tellablePart(after, before, path, all) === path &&
    Array.isArray(earlier) &&
    earlier.filter((each) => isAlike(item, each, rest)).length === 1 &&
    counterpartOf(after, before, path) !== undefined
  )
}

function overwrittenOwnField(
  chronicle: Chronicle,
  write: OurWrite,
  before: KubeObject | undefined,
  after: KubeObject,
): Path | undefined {
  const { cluster, request } = write
  const states = chronicle.statesOf(markedOwner(after) ?? '')
  const [present = [], ...earlier] = states.map((state) => ownPathsOf(chronicle, state, write, after))
  const source =
    states[0] && chronicle.revisionGiven(states[0], cluster)?.content()?.resources.get(identityOf(after))
  return present.find((path) => {
    const [old, stored] = [before, after].map((copy) => counterpartOf(after, copy, path))
    const isUntold =
      path.some((step) => /^\d+$/.test(step)) &&
      !(isInPlace(source, after, path) && isFollowed(before, after, path, present))
    const isHooked = request.mutations?.some((patch) => valueUnder(patch, path) !== undefined)
    if (
      isUnchanged(old, stored) ||
      isHooked ||
      isUntold ||
      !earlier.every((paths) => paths.some((other) => jsonEqual(other, path)))
    )
      return false
    // What is left of a map that the hub lacks goes if it makes the copy invalid.
    if (old !== undefined)
      return stored !== undefined || canHold(chronicle.fleet.server(cluster), after, path, old)
    // A member that refuses the object without the field starts with the hub's value.
    const { uid, resourceVersion, ...metadata } = (request.body as KubeObject).metadata
    const bare = withValue({ ...(request.body as KubeObject), metadata }, path, undefined) as KubeObject
    return valueAt(request.body, ...path) !== undefined && acceptsNew(chronicle, cluster, bare)
  })
}

/** A count that is the member's is sent only until another manager owns it. */
function claimsCount(chronicle: Chronicle, write: OurWrite, before: KubeObject, after: KubeObject): boolean {
  if (valueUnder(write.request.body, REPLICAS) === undefined || !isWorkload(after)) return false
  const isOwn = (state: Placement | undefined): boolean =>
    !state?.spec.ignoreFields && ownPathsOf(chronicle, state, write, after).includes(REPLICAS)
  return (
    managersOf(before, REPLICAS).some((manager) => manager !== OUR_MANAGER) &&
    chronicle.statesOf(markedOwner(after) ?? '').every(isOwn)
  )
}

/** What others added to a copy stays, and what a placement leaves to the member is neither copied nor reverted. */
export const othersFieldsStay: BuiltInInvariant = placementInvariant('others-fields-stay', (chronicle) =>
  onOurWrites('members', (write) => {
    const { cluster, before, after, request } = write
    if (
      !after ||
      request.verb === 'delete' ||
      [before, after].every((each) => !each || markedOwner(each) === undefined)
    )
      return undefined
    const what = `${describeRef(after)} in ${cluster}`
    const lost = before && lostAddition(chronicle, write, before, after)
    if (lost) return `${what} lost ${lost}, which somebody else had added`
    if (before && claimsCount(chronicle, write, before, after))
      return `the count of ${what} was sent, although another manager owns it`
    const path = overwrittenOwnField(chronicle, write, before, after)
    return path && `/${path.join('/')} of ${what} was written, although it is the member's own`
  }),
)

/** What an uninstall left is taken back as it is, which is no adoption. */
const isOthers = (object: KubeObject): boolean =>
  markedOwner(object) === undefined && !(annotationOf(object, 'orphaned-by') && ourSetIn(object))

/** An adoption takes each field that it sets from its earlier managers, so that the hub can drop it later. */
export const adoptionTakesFields: BuiltInInvariant = placementInvariant(
  'adoption-takes-fields',
  (chronicle) => {
    const adopted = new Map<string, { cluster: string; copy: KubeObject; paths: readonly Path[] }>()
    return {
      afterRequest({ actor, cluster, request, writes }, { hub }) {
        for (const { before, after } of cluster === hub ? [] : writes) {
          const key = `${cluster} ${before?.metadata.uid}`
          const known = adopted.get(key)
          if (!before || !after || actor === 'user' || markedOwner(after) === undefined) adopted.delete(key)
          else if (known) adopted.set(key, { ...known, copy: after })
          else if (actor === 'controllers' && isOthers(before) && 'body' in request) {
            const paths = differingPaths({}, contentOf(request.body as KubeObject))
            adopted.set(key, {
              cluster,
              copy: after,
              paths: paths.filter((path) => !Array.isArray(valueAt(after, ...path))),
            })
          }
        }
      },
      atRest(fleet) {
        for (const { cluster, copy, paths } of adopted.values()) {
          const owner = chronicle.placements.get(markedOwner(copy) ?? '')
          const isSynced = owner?.status?.clusters?.some(
            ({ name, state }) => name === cluster && state === 'Synced',
          )
          const shared =
            isSynced &&
            paths.find(
              (path) =>
                managersOf(copy, path).some((manager) => manager !== OUR_MANAGER) &&
                !copy.metadata.managedFields?.some(({ manager }) => manager === 'kube-controller-manager'),
            )
          if (shared && fleet.clusters().some(({ name }) => name === cluster))
            return `${describeRef(copy)} in ${cluster} was adopted, and ${managersOf(copy, shared).join(' and ')} still manage /${shared.join('/')}`
        }
        return undefined
      },
    }
  },
)

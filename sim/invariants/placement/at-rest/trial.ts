import {
  compareText,
  type Fields,
  isFields,
  jsonEqual,
  valueAt,
} from '../../../../core/objects/json/fields.js'
import { mergePatch } from '../../../../core/objects/json/merge-patch.js'
import { groupKind, type KubeObject, refOf } from '../../../../core/objects/object.js'
import { type ApiResponse, succeeded } from '../../../../core/programs/wire.js'
import { filledPathsOf } from '../model/cleaning.js'
import { counterpartOf, tellablePart } from '../model/counterparts.js'
import { ourSetIn, setNamesIn } from '../model/field-sets.js'
import { isMark, markedOwner, OUR_MANAGER } from '../model/marks.js'
import {
  contains,
  contentOf,
  differingPaths,
  managersOf,
  overlap,
  type Path,
  valueUnder,
  withValue,
} from '../model/paths.js'
import { LIST_KEYS, withoutRepeats } from '../model/repeats.js'
import { dryRun, reasonOf } from '../model/server.js'
import type { Chronicle } from '../past/chronicle.js'
import { pullSecretsOf } from '../past/copy-record.js'

export interface Wanted {
  readonly content: KubeObject
  readonly ownPaths: readonly Path[]
}

/** What a write of the wanted object would do. `refusedAsItIs`: it would be refused, but nothing is missing. */
type Trial = 'same' | 'refused' | 'refusedAsItIs' | { readonly differsAt: Path }

/** Whether the member would create the object, were its name free and its namespace there. */
export function acceptsNew(chronicle: Chronicle, cluster: string, content: KubeObject): boolean {
  const response = dryRun(
    chronicle.fleet.server(cluster),
    'create',
    content,
    chronicle.webhooksOf(cluster, content.kind),
  )
  return succeeded(response) || reasonOf(response) === 'AlreadyExists' || reasonOf(response) === 'NotFound'
}

/** To reorder a list of maps, or one of these sets, takes no field from its manager, and so is no drift. */
function inAnyOrder(value: unknown, sets: readonly string[], name = ''): unknown {
  if (isFields(value))
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, inAnyOrder(each, sets, key)]))
  if (!Array.isArray(value)) return value
  if (!value.every(isFields)) return sets.includes(name) ? value.toSorted() : value
  const keyOf = (item: unknown): string =>
    [...LIST_KEYS, 'id'].map((key) => String(valueAt(item, key))).join()
  return value
    .map((item) => inAnyOrder(item, sets))
    .sort((left, right) => compareText(keyOf(left), keyOf(right)))
}

const isPlainList = (value: unknown): boolean =>
  Array.isArray(value) && value.length > 0 && !value.some(isFields)

/** Only a schema or `managedFields` can tell whether a server drops such a value. */
function withoutZeros(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutZeros)
  if (!isFields(value)) return value === false || value === 0 ? undefined : value
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, withoutZeros(each)]))
}

/** The member's item that the last apply kept in the place of an ignored one. It stays, even beside one of the hub's name. */
function standInAt(path: Path, content: KubeObject, sent: unknown, held: KubeObject): unknown {
  const [items, name] = [valueUnder(content, path.slice(0, -1)), valueUnder(sent, [...path, 'name'])]
  const isStranger =
    Array.isArray(items) && name !== undefined && items.every((item) => valueAt(item, 'name') !== name)
  return isStranger ? counterpartOf(sent, held, path) : undefined
}

/** The wanted object with the values that are the member's own. */
function fitted(
  chronicle: Chronicle,
  cluster: string,
  { content, ownPaths }: Wanted,
  held: KubeObject,
): KubeObject {
  const marks = (['labels', 'annotations'] as const).flatMap((map) =>
    Object.keys(held.metadata[map] ?? {})
      .filter(isMark)
      .map((key) => ['metadata', map, key]),
  )
  const mustBeSent = (path: Path): boolean => {
    const parent = path.slice(0, -1)
    const managers = managersOf(held, parent)
    return (
      valueUnder(content, parent) !== undefined || managers.length === 0 || managers.includes(OUR_MANAGER)
    )
  }
  const paths = [
    ...ownPaths.filter(mustBeSent).map((path) => tellablePart(content, held, path, ownPaths)),
    ...marks,
    ...filledPathsOf(held, content),
  ]
  if (
    groupKind(content) === '/PersistentVolumeClaim' &&
    valueAt(content.spec, 'storageClassName') === undefined
  )
    paths.push(['spec', 'storageClassName'])
  if (groupKind(content) === '/ServiceAccount') {
    const [wanted, present] = [pullSecretsOf(content), pullSecretsOf(held)]
    const { appended } = chronicle.copyRecord(cluster, held)
    if (
      wanted.every((name) => present.includes(name)) &&
      present.every((name) => wanted.includes(name) || appended.has(name))
    )
      paths.push(['imagePullSecrets'])
  }
  const sent = chronicle.copyRecord(cluster, held).applied?.body
  const ownValue = (path: Path): unknown =>
    standInAt(path, content, sent, held) ?? counterpartOf(content, held, path)
  return paths.reduce(
    (object, path) => withValue(object, path, ownValue(path)) as KubeObject,
    // A null is a field that is not set.
    mergePatch({}, content) as KubeObject,
  )
}

/** Whether the member would take the wanted object, were the copy rid of what others have added. */
function acceptsWhole(chronicle: Chronicle, cluster: string, content: KubeObject, held: KubeObject): boolean {
  const metadata = {
    ...held.metadata,
    labels: content.metadata.labels,
    annotations: content.metadata.annotations,
  }
  const webhooks = chronicle.webhooksOf(cluster, content.kind)
  return succeeded(dryRun(chronicle.fleet.server(cluster), 'update', { ...content, metadata }, webhooks))
}

/** A server accepts the update of a headless Service to one with an address, and leaves it headless. */
export const staysHeadless = ({ content, ownPaths }: Wanted, held: KubeObject): boolean =>
  groupKind(held) === '/Service' &&
  valueAt(held.spec, 'clusterIP') === 'None' &&
  valueAt(content.spec, 'clusterIP') === undefined &&
  valueAt(content.spec, 'type') !== 'ExternalName' &&
  !ownPaths.some((path) => overlap(path, ['spec', 'clusterIP']))

function compare(chronicle: Chronicle, cluster: string, wanted: Wanted, stored: KubeObject): Trial {
  // A member that no longer serves the wanted version refuses every write, and may yet hold what is wanted.
  const served = chronicle.fleet.get({ ...refOf(stored), apiVersion: wanted.content.apiVersion }, { cluster })
  const held = served ?? stored
  if (staysHeadless(wanted, held)) return 'refusedAsItIs'
  const { applied, isEdited } = chronicle.copyRecord(cluster, held)
  let content = fitted(chronicle, cluster, wanted, held)
  if (applied && !isEdited && served && jsonEqual(contentOf(applied.body), contentOf(content))) return 'same'

  const apply = (webhooks: readonly Fields[]): ApiResponse =>
    dryRun(chronicle.fleet.server(cluster), 'apply', content, webhooks)
  const changesOf = (response: ApiResponse): Path[] => {
    if (!succeeded(response)) return [[]]
    const result = response.body as KubeObject
    if (jsonEqual(contentOf(held), contentOf(result))) return []
    const sets = setNamesIn(ourSetIn(result))
    return differingPaths(inAnyOrder(contentOf(held), sets), inAnyOrder(contentOf(result), sets))
  }
  let plain = apply([])
  if (/duplicate entries|omits (all )?key field/.test(String(valueAt(plain.body, 'message')))) {
    content = withoutRepeats(content, [held, applied?.body]) as KubeObject
    plain = apply([])
  }
  // A webhook's changes are no drift, and neither is an edit to what only a webhook wrote.
  const hooked = applied?.mutations.length ? changesOf(apply(applied.mutations)) : undefined
  const differsAt = changesOf(plain)
    .flatMap(
      (path) =>
        hooked
          ?.filter((other) => overlap(path, other))
          .map((other) => (other.length > path.length ? other : path)) ?? [path],
    )
    .at(0)
  if (!differsAt) return 'same'
  // Without our entry in `managedFields` only the wanted values are compared, so what a member has added to a list of maps stays.
  const isUnmanaged = !ourSetIn(held) && markedOwner(held) !== undefined
  const hasAllValues = (): boolean =>
    contains(contentOf(held), withoutZeros(contentOf(content))) &&
    !isPlainList(valueUnder(content, differsAt))
  if (isUnmanaged && hasAllValues()) return 'refusedAsItIs'
  if (succeeded(apply(chronicle.webhooksOf(cluster, content.kind)))) return { differsAt }
  // To empty a custom resource's map takes more than an apply, which would leave a null.
  const isEmptying = /Invalid value: "null"/.test(String(valueAt(plain.body, 'message')))
  if (!isEmptying && contains(contentOf(held), contentOf(content))) return 'refusedAsItIs'
  if (acceptsWhole(chronicle, cluster, content, held)) return { differsAt }
  // An ignored field goes where the hub lacks what holds it, and it cannot stand alone.
  const ownPaths = wanted.ownPaths.filter(
    (path) => valueUnder(wanted.content, path.slice(0, -1)) !== undefined,
  )
  const isRemnantInTheWay =
    ownPaths.length < wanted.ownPaths.length &&
    acceptsWhole(chronicle, cluster, fitted(chronicle, cluster, { ...wanted, ownPaths }, held), held)
  return isRemnantInTheWay ? { differsAt } : 'refused'
}

/** Whether the hub's items are invalid beside the member's, in a list where the rules do not tell which are ignored. */
function clashesInList(
  { fleet }: Chronicle,
  cluster: string,
  { content, ownPaths }: Wanted,
  held: KubeObject,
): boolean {
  const apply = (body: unknown): ApiResponse => dryRun(fleet.server(cluster), 'apply', body as KubeObject, [])
  const untold = ownPaths.filter((path) => tellablePart(content, held, path, ownPaths) !== path)
  // An index past the hub's items means whatever the member has there, even an item that once was the hub's.
  const clashesPastEnd = (path: Path): boolean => {
    const list = path.slice(0, -1)
    const [wanted, item] = [
      valueUnder(content, list),
      valueUnder(counterpartOf(content, held, list), path.slice(-1)),
    ]
    if (!Array.isArray(wanted) || item === undefined || valueUnder(content, path) !== undefined) return false
    return apply(withValue(content, [...list, String(wanted.length)], item)).status === 422
  }
  const clashesInItem = (path: Path): boolean => {
    const own = counterpartOf(content, held, path)
    return own !== undefined && apply(withValue(content, path, own)).status === 422
  }
  return (
    untold.length > 0 &&
    (!succeeded(apply(content)) || untold.some(clashesPastEnd) || ownPaths.some(clashesInItem))
  )
}

/** Compares an object on a member with what applying the wanted one would make of it. */
export function tryOn(chronicle: Chronicle, cluster: string, wanted: Wanted, stored: KubeObject): Trial {
  const trial = compare(chronicle, cluster, wanted, stored)
  return trial !== 'refused' && clashesInList(chronicle, cluster, wanted, stored) ? 'refusedAsItIs' : trial
}

/** Whether the member's webhooks let nothing about the object be changed, not even its marks. */
export const refusesMarks = (
  chronicle: Chronicle,
  cluster: string,
  { apiVersion, kind, metadata }: KubeObject,
): boolean => {
  const body = { apiVersion, kind, metadata: { name: metadata.name, namespace: metadata.namespace } }
  const webhooks = chronicle.webhooksOf(cluster, kind)
  return webhooks.length > 0 && !succeeded(dryRun(chronicle.fleet.server(cluster), 'merge', body, webhooks))
}

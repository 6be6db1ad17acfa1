import {
  compareText,
  type Fields,
  isFields,
  jsonEqual,
  valueAt,
} from '../../../../core/objects/json/fields.js'
import { groupKind, type KubeObject, refOf } from '../../../../core/objects/object.js'
import { type ApiResponse, succeeded } from '../../../../core/programs/wire.js'
import { filledPathsOf } from '../model/cleaning.js'
import { counterpartOf, tellablePart } from '../model/counterparts.js'
import { isMark, markedOwner } from '../model/marks.js'
import { contains, contentOf, differingPaths, overlap, type Path, withValue } from '../model/paths.js'
import { LIST_KEYS, withoutRepeats } from '../model/repeats.js'
import { dryRun, reasonOf } from '../model/server.js'
import { type Chronicle, pullSecretsOf } from '../past/chronicle.js'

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

/** To reorder a list of maps takes no field from its manager, and so is no drift. */
function inAnyOrder(value: unknown): unknown {
  if (isFields(value))
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, inAnyOrder(each)]))
  if (!Array.isArray(value) || !value.every(isFields)) return value
  const keyOf = (item: unknown): string => LIST_KEYS.map((key) => String(valueAt(item, key))).join()
  return value.map(inAnyOrder).sort((left, right) => compareText(keyOf(left), keyOf(right)))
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
  const paths = [
    ...ownPaths.map((path) => tellablePart(content, path, ownPaths)),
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
  return paths.reduce(
    (object, path) => withValue(object, path, counterpartOf(content, held, path)) as KubeObject,
    content,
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

/** Compares an object on a member with what applying the wanted one would make of it. */
export function tryOn(chronicle: Chronicle, cluster: string, wanted: Wanted, stored: KubeObject): Trial {
  // A member that no longer serves the wanted version refuses every write, and may yet hold what is wanted.
  const served = chronicle.fleet.get({ ...refOf(stored), apiVersion: wanted.content.apiVersion }, { cluster })
  const held = served ?? stored
  if (staysHeadless(wanted, held)) return 'refusedAsItIs'
  const { applied, isEdited } = chronicle.copyRecord(cluster, held)
  let content = fitted(chronicle, cluster, wanted, held)
  if (applied && !isEdited && served && jsonEqual(contentOf(applied.body), contentOf(content))) return 'same'

  const apply = (webhooks: readonly Fields[]): ApiResponse =>
    dryRun(chronicle.fleet.server(cluster), 'apply', content, webhooks)
  const changesOf = (response: ApiResponse): Path[] =>
    succeeded(response)
      ? differingPaths(inAnyOrder(contentOf(held)), inAnyOrder(contentOf(response.body as KubeObject)))
      : [[]]
  let plain = apply([])
  if (/duplicate entries|omits key field/.test(String(valueAt(plain.body, 'message')))) {
    content = withoutRepeats(content, held) as KubeObject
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
  // Without `managedFields` only the wanted values are compared, so what a member has added to a list stays.
  const isUnmanaged = !held.metadata.managedFields?.length && markedOwner(held) !== undefined
  if (isUnmanaged && contains(contentOf(held), contentOf(content))) return 'refusedAsItIs'
  if (succeeded(apply(chronicle.webhooksOf(cluster, content.kind)))) return { differsAt }
  if (contains(contentOf(held), contentOf(content))) return 'refusedAsItIs'
  return acceptsWhole(chronicle, cluster, content, held) ? { differsAt } : 'refused'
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

import * as keys from './keys.js'
import { requireShape } from '../objects/arguments.js'
import { type Decoded, described, integer, listOf, satisfying, struct, text } from '../objects/codecs.js'
import { canonicalJson } from '../objects/json/canonical-json.js'
import { isFields, own, valueAt } from '../objects/json/fields.js'
import { parseJson } from '../objects/json/json-text.js'
import {
  groupOf,
  identityOf,
  type Kind,
  type KubeObject,
  type ObjectMeta,
  type ObjectRef,
  refOf,
} from '../objects/object.js'
import { sha256 } from '../objects/text/sha256.js'
import { ownerLabelValue, snapshotName } from './name.js'
import { encodeSources, type Sources } from './sources.js'
import { isConfidential } from './provenance.js'

export const SECRET: Kind = { apiVersion: 'v1', kind: 'Secret' }
export const NAMESPACED_PART: Kind = { apiVersion: keys.API_VERSION, kind: 'PlacementSnapshot' }
export const CLUSTER_PART: Kind = { apiVersion: keys.API_VERSION, kind: 'ClusterPlacementSnapshot' }

/** A Secret holds 1 MiB. Base64 can be cut after any fourth character, which is any third byte. */
const PIECE_CHARACTERS = Math.floor(2 ** 20 / 3) * 4

// Not an embedded resource: the server would rewrite its metadata, and the hash would no longer match.
const Resource = satisfying<KubeObject>(
  'an object with apiVersion, kind and metadata.name',
  { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  (x) =>
    isFields(x) && [x.apiVersion, x.kind, valueAt(x, 'metadata', 'name')].every((v) => typeof v === 'string'),
)
const Resources = listOf(Resource)

export const PartSpec = struct(
  {
    owner: described('The name of the object whose revision this is.', text),
    index: described('The number of the revision, counted from 0.', integer(0)),
    subIndex: described('The number of this part within the revision, counted from 0.', integer(0)),
    hash: described('The SHA-256 hash of all resources of the revision.', text),
    resources: described('The cleaned resources of this part, apart from Secrets.', Resources),
  },
  {
    partCount: described(
      'How many parts the revision has. Only on part 0, which is written last.',
      integer(1),
    ),
    secretCount: described('How many snapshot Secrets hold the Secrets of this part.', integer(1)),
  },
  'keep',
)
export type PartSpec = Decoded<typeof PartSpec>

/** An owner, and where its revisions are stored. */
export interface SnapshotOwner {
  readonly ref: ObjectRef
  readonly uid: string
  readonly key: string
  /** What its parts are named after. */
  readonly stem: string
  readonly partKind: Kind
  readonly secretNamespace: string
}

export function snapshotOwner(caller: string, object: KubeObject): SnapshotOwner {
  const uid = (object as Partial<KubeObject> | undefined)?.metadata?.uid
  if (!uid) throw new TypeError(`${caller}: owner has no metadata.uid; pass it as the server returned it`)
  const ref = refOf(object)
  requireShape(caller, 'owner.apiVersion', ref.apiVersion, 'a string')
  const key = sha256(identityOf(ref)).slice(0, 32)
  const isPlacement =
    groupOf(ref.apiVersion) === keys.API_GROUP &&
    ref.kind === (ref.namespace ? 'Placement' : 'ClusterPlacement')
  return {
    ref,
    uid,
    key,
    stem: isPlacement ? ref.name : foreignStem(ref.name, key),
    partKind: ref.namespace ? NAMESPACED_PART : CLUSTER_PART,
    secretNamespace: ref.namespace ?? keys.SYSTEM_NAMESPACE,
  }
}

/** Other kinds may share a placement's name, or allow names such as `system:view` that a part cannot have. */
const foreignStem = (name: string, key: string): string =>
  [...(name.toLowerCase().match(/[a-z0-9]+/g) ?? []), key.slice(0, 12)].join('-')

export function partRef({ partKind, ref, stem }: SnapshotOwner, index: number, subIndex: number): ObjectRef {
  return refOf({ namespace: ref.namespace, name: snapshotName(stem, index, subIndex), ...partKind })
}

export function secretRef(owner: SnapshotOwner, index: number, subIndex: number, piece: number): ObjectRef {
  const name = `fleetwright-snapshot-${owner.key}-${index}-${subIndex}-${piece}`
  return { ...SECRET, namespace: owner.secretNamespace, name }
}

export const isSecret = ({ apiVersion, kind }: Kind): boolean => kind === 'Secret' && apiVersion === 'v1'

export const isSnapshotSecret = (object: KubeObject): boolean =>
  isSecret(object) && object.type === keys.SECRET_TYPE

/** The revision that a part or Secret belongs to, or NaN. A part's spec, unlike a label, cannot be edited. */
export const indexOf = (object: KubeObject): number =>
  Number(isSecret(object) ? own(object.metadata.labels, keys.INDEX_LABEL) : valueAt(object.spec, 'index'))

export const isPrimary = (object: KubeObject): boolean =>
  valueAt(object.spec, 'subIndex') === 0 && Number.isSafeInteger(indexOf(object))

export const hasSecrets = (part: KubeObject): boolean => valueAt(part.spec, 'secretCount') !== undefined

export const recordedHash = (part: KubeObject): string => String(valueAt(part.spec, 'hash'))

export const ownerUidOf = (object: KubeObject): string | undefined =>
  own(object.metadata.annotations, keys.OWNER_UID_ANNOTATION)

function metadataOf(
  owner: SnapshotOwner,
  { name, namespace }: ObjectRef,
  index: number,
  subIndex: number,
): ObjectMeta {
  const { ref, uid, key } = owner
  return {
    name,
    ...(namespace && { namespace }),
    labels: {
      [keys.OWNER_NAME_LABEL]: ownerLabelValue(ref.name),
      [keys.OWNER_KEY_LABEL]: key,
      [keys.INDEX_LABEL]: String(index),
      [keys.SUB_INDEX_LABEL]: String(subIndex),
    },
    annotations: { [keys.OWNER_UID_ANNOTATION]: uid },
    ownerReferences: [{ apiVersion: ref.apiVersion, kind: ref.kind, name: ref.name, uid, controller: true }],
  }
}

/**
 * A part as it is stored. Its Secrets, and what came out of one, are moved out whole, as one JSON list that is cut into pieces.
 * No digest of them stays behind, since one would let a reader try guesses at each Secret on its own.
 */
export function encodePart(
  owner: SnapshotOwner,
  { index, hash, partCount, sources }: { index: number; hash: string; partCount: number; sources: Sources },
  subIndex: number,
  content: readonly KubeObject[],
): { part: KubeObject; secrets: KubeObject[] } {
  const secrets = encodeSecrets(content.filter(isConfidential)).map((data, piece) => ({
    ...SECRET,
    metadata: metadataOf(owner, secretRef(owner, index, subIndex, piece), index, subIndex),
    type: keys.SECRET_TYPE,
    immutable: true,
    data: { [keys.SECRET_DATA_KEY]: data },
  }))
  const spec: PartSpec = {
    owner: owner.ref.name,
    index,
    subIndex,
    hash,
    ...(subIndex === 0 && { partCount }),
    ...(secrets.length > 0 && { secretCount: secrets.length }),
    resources: content.filter((resource) => !isConfidential(resource)),
  }
  const metadata = metadataOf(owner, partRef(owner, index, subIndex), index, subIndex)
  const listed = encodeSources([...spec.resources, ...content.filter(isConfidential)], sources)
  const annotations = { ...metadata.annotations, [keys.SOURCES_ANNOTATION]: listed }
  return { part: { ...owner.partKind, metadata: { ...metadata, annotations }, spec }, secrets }
}

function encodeSecrets(secrets: readonly KubeObject[]): string[] {
  if (secrets.length === 0) return []
  // `btoa` takes one character a byte, so the JSON is kept to ASCII.
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`
  const encoded = btoa(canonicalJson(secrets).replace(/[\u0080-\uffff]/g, escape))
  return Array.from({ length: Math.ceil(encoded.length / PIECE_CHARACTERS) }, (_, piece) =>
    encoded.slice(piece * PIECE_CHARACTERS, (piece + 1) * PIECE_CHARACTERS),
  )
}

/** Undefined if the pieces are damaged. The parser's complaint is dropped, because it quotes the text. */
export function decodeSecrets(pieces: readonly KubeObject[]): readonly KubeObject[] | undefined {
  try {
    const encoded = pieces.map((piece) => valueAt(piece.data, keys.SECRET_DATA_KEY)).join('')
    const secrets: unknown = parseJson(atob(encoded))
    return Resources.is(secrets) ? secrets : undefined
  } catch {
    return undefined
  }
}

import { extended, type Fields } from './json/fields.js'

export type Labels = Readonly<Record<string, string>>

export interface OwnerReference {
  readonly apiVersion: string
  readonly kind: string
  readonly name: string
  readonly uid: string
  readonly controller?: boolean
  readonly blockOwnerDeletion?: boolean
}

export interface ManagedFieldsEntry {
  readonly manager?: string
  readonly operation?: string
  readonly apiVersion?: string
  readonly time?: string
  readonly fieldsType?: string
  readonly fieldsV1?: Fields
  readonly subresource?: string
}

export interface ObjectMeta {
  readonly name: string
  readonly namespace?: string
  readonly generateName?: string
  readonly labels?: Labels
  readonly annotations?: Labels
  readonly uid?: string
  readonly resourceVersion?: string
  readonly generation?: number
  readonly creationTimestamp?: string
  readonly deletionTimestamp?: string
  readonly deletionGracePeriodSeconds?: number
  readonly finalizers?: readonly string[]
  readonly ownerReferences?: readonly OwnerReference[]
  readonly managedFields?: readonly ManagedFieldsEntry[]
}

/** A kind as manifests name it. */
export interface Kind {
  readonly apiVersion: string
  readonly kind: string
}

export const NAMESPACE: Kind = { apiVersion: 'v1', kind: 'Namespace' }

/** A Kubernetes object as wire JSON. Extend it to type `spec` and `status`. */
export interface KubeObject extends Kind {
  readonly metadata: ObjectMeta
  readonly [field: string]: unknown
}

/** What pure functions take for an object: also one of `@kubernetes/client-node`, whose every field is optional. */
export type ObjectLike =
  | KubeObject
  | {
      readonly apiVersion?: string | undefined
      readonly kind?: string | undefined
      readonly metadata?: { readonly name?: string | undefined } | undefined
    }

export interface ObjectRef extends Kind {
  readonly name: string
  readonly namespace?: string
}

/** Names an object. The object itself will do. */
export type Reference = ObjectRef | KubeObject

export function refOf(reference: Reference): ObjectRef {
  const { name, namespace } = 'metadata' in reference ? reference.metadata : reference
  const { apiVersion, kind } = reference
  return namespace ? { apiVersion, kind, namespace, name } : { apiVersion, kind, name }
}

/** The object with these fields of its metadata replaced. */
export const amendMetadata = (object: KubeObject, fields: Partial<ObjectMeta>): KubeObject =>
  extended(object, { metadata: extended(object.metadata, fields) })

/** `apps` for `apps/v1`, and the empty string for `v1`. */
export const groupOf = (apiVersion: string): string =>
  apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')))

export const versionOf = (apiVersion: string): string => apiVersion.slice(apiVersion.indexOf('/') + 1)

/** `apps/v1/Deployment`, as routing tables write it. */
export const kindKey = ({ apiVersion, kind }: Kind): string => `${apiVersion}/${kind}`

/** `apps/Deployment`, or `/Service` in the core group: the same for every version of one kind. */
export const groupKind = ({ apiVersion, kind }: Kind): string => `${groupOf(apiVersion)}/${kind}`

/** Group, kind, namespace and name: the same for every version of one object. */
export function identityOf(reference: Reference): string {
  const { name, namespace } = 'metadata' in reference ? reference.metadata : reference
  return `${groupKind(reference)}/${namespace ?? ''}/${name}`
}

/** `Deployment shop/web`, for messages. */
export function describeRef(reference: Reference): string {
  const { kind, namespace, name } = refOf(reference)
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`
}

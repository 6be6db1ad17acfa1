import { own, valueAt } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { compareQuantities } from '../../../../core/objects/quantity.js'
import { forbiddenRequest } from '../../contract/refusal.js'
import type { Draft, RuleContext, Write } from '../../contract/kind-rules.js'
import type { ClaimSpec } from './claim-spec.js'
import { defaultClassName } from '../generic/default-class.js'

export const CLASS_ANNOTATION = 'volume.beta.kubernetes.io/storage-class'

const STORAGE_CLASS = { apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass' }
const CLAIMS = { apiVersion: 'v1', plural: 'persistentvolumeclaims' }
const DEFAULT_MARKS = [
  'storageclass.kubernetes.io/is-default-class',
  'storageclass.beta.kubernetes.io/is-default-class',
]

export const classOf = ({ metadata, spec }: KubeObject): string | undefined =>
  own(metadata.annotations, CLASS_ANNOTATION) ?? (spec as ClaimSpec).storageClassName

export const defaultClassAmong = (classes: readonly KubeObject[]): string | undefined =>
  defaultClassName(classes, DEFAULT_MARKS)

export const requestOf = ({ spec }: KubeObject): string =>
  (spec as ClaimSpec).resources.requests?.storage ?? '0'

export const isBound = (claim: KubeObject): boolean => valueAt(claim, 'status', 'phase') === 'Bound'

export function protect({ metadata }: Draft, finalizer: string): void {
  if (!metadata.finalizers?.includes(finalizer))
    metadata.finalizers = [...(metadata.finalizers ?? []), finalizer]
}

/** Refuses a valid update that asks for more than the claim's class can give. */
export function checkGrowth(claim: KubeObject, old: KubeObject, context: RuleContext): void {
  if ((compareQuantities(requestOf(claim), requestOf(old)) ?? 0) <= 0) return
  const className = classOf(claim)
  const keptClass = className && className === classOf(old) && context.find(STORAGE_CLASS, '', className)
  if (keptClass && keptClass.allowVolumeExpansion) return
  const cause =
    'only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize'
  throw forbiddenRequest(CLAIMS, claim.metadata.name, cause)
}

/** Protects a new claim, and gives it the default class. */
export function admitClaim(draft: Draft, { old, context }: Write): void {
  if (old) return
  if (context.runs('StorageObjectInUseProtection')) protect(draft, 'kubernetes.io/pvc-protection')
  if (classOf(draft) !== undefined || !context.runs('DefaultStorageClass')) return
  const storageClassName = defaultClassAmong(context.findAll(STORAGE_CLASS))
  if (storageClassName) draft.spec = { ...(draft.spec as ClaimSpec), storageClassName }
}

import type { Labels } from '../../../../core/objects/object.js'
import { compareQuantities } from '../../../../core/objects/quantity.js'
import type { LabelSelector } from '../../../../core/objects/selectors.js'
import { NO_ERRORS, forbidden, invalid, required } from '../../contract/field-error.js'
import { objectionsAt } from '../../validation/metadata.js'
import { dnsLabelObjections, dnsSubdomainObjections } from '../../validation/names.js'
import { type Errors, oneOf } from '../generic/checks.js'
import { validateSelector } from '../generic/label-selector.js'

export interface DataSource {
  readonly apiGroup?: string | null
  readonly kind: string
  readonly name: string
  readonly namespace?: string
}

export interface ClaimSpec {
  accessModes?: readonly string[]
  selector?: LabelSelector
  resources: { limits?: Labels; requests?: Labels }
  volumeName?: string
  storageClassName?: string
  volumeMode?: string
  dataSource?: DataSource
  dataSourceRef?: DataSource
  volumeAttributesClassName?: string
}

const ACCESS_MODES = ['ReadOnlyMany', 'ReadWriteMany', 'ReadWriteOnce', 'ReadWriteOncePod']

/** Fills in a claim, or a template of one, in place. */
export function defaultClaim(claim: Record<string, unknown>): void {
  ;(claim.spec as ClaimSpec).volumeMode ??= 'Filesystem'
  ;(claim.status as { phase?: string }).phase ??= 'Pending'
}

export const validateClassName = (field: string, name: string | undefined): Errors =>
  name ? objectionsAt(field, name, dnsSubdomainObjections(name)) : NO_ERRORS

export const validateVolumeMode = (field: string, mode: string | undefined): Errors =>
  oneOf(field, mode, ['Block', 'Filesystem'])

export function validateAccessModes(field: string, modes: readonly string[]): Errors {
  const errors = modes.flatMap((mode) => oneOf(field, mode, ACCESS_MODES))
  const isMixed =
    modes.includes('ReadWriteOncePod') &&
    modes.some((mode) => mode !== 'ReadWriteOncePod' && ACCESS_MODES.includes(mode))
  return isMixed
    ? [...errors, forbidden(field, 'may not use ReadWriteOncePod with other access modes')]
    : errors
}

export const validatePositive = (field: string, quantity: string): Errors =>
  (compareQuantities(quantity, '0') ?? 1) > 0
    ? NO_ERRORS
    : [invalid(field, quantity, 'must be greater than zero')]

function validateDataSource(source: DataSource | undefined, path: string): Errors {
  if (!source) return NO_ERRORS
  const { apiGroup, kind, name, namespace } = source
  return NO_ERRORS.concat(
    name ? NO_ERRORS : required(`${path}.name`),
    kind ? NO_ERRORS : required(`${path}.kind`),
    apiGroup || kind === 'PersistentVolumeClaim'
      ? NO_ERRORS
      : invalid(path, kind, "must be 'PersistentVolumeClaim' when referencing the default apiGroup"),
    validateClassName(`${path}.apiGroup`, apiGroup ?? undefined),
    namespace ? objectionsAt(`${path}.namespace`, namespace, dnsLabelObjections(namespace)) : NO_ERRORS,
  )
}

function validateSourcesAgree({ dataSource, dataSourceRef }: ClaimSpec, path: string): Errors {
  if (!dataSource || !dataSourceRef) return NO_ERRORS
  if (dataSourceRef.namespace)
    return [
      invalid(path, `${path}.dataSource`, 'may not be specified when dataSourceRef.namespace is specified'),
    ]
  const agree = (['apiGroup', 'kind', 'name'] as const).every((key) => dataSource[key] === dataSourceRef[key])
  return agree ? NO_ERRORS : [invalid(path, `${path}.dataSource`, 'must match dataSourceRef')]
}

export function validateClaimSpec(spec: ClaimSpec, path: string): Errors {
  const storage = spec.resources.requests?.storage
  return NO_ERRORS.concat(
    spec.accessModes
      ? validateAccessModes(`${path}.accessModes`, spec.accessModes)
      : required(`${path}.accessModes`, 'at least 1 access mode is required'),
    validateSelector(spec.selector, `${path}.selector`),
    storage === undefined
      ? required(`${path}.resources[storage]`)
      : validatePositive(`${path}.resources[storage]`, storage),
    validateClassName(`${path}.storageClassName`, spec.storageClassName),
    validateVolumeMode(`${path}.volumeMode`, spec.volumeMode),
    validateDataSource(spec.dataSource, `${path}.dataSource`),
    validateDataSource(spec.dataSourceRef, `${path}.dataSourceRef`),
    validateSourcesAgree(spec, path),
    validateClassName(`${path}.volumeAttributesClassName`, spec.volumeAttributesClassName),
  )
}

import type { Labels } from '../../../../core/objects/object.js'
import { compareQuantities } from '../../../../core/objects/quantity.js'
import type { LabelSelector } from '../../../../core/objects/selectors.js'
import { dnsLabelObjections, dnsSubdomainObjections } from '../../validation/names.js'
import { checkSelector } from '../generic/label-selector.js'
import type { Findings } from '../generic/findings.js'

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

export const VOLUME_MODES: readonly string[] = ['Block', 'Filesystem']
export const ACCESS_MODES: readonly string[] = [
  'ReadOnlyMany',
  'ReadWriteMany',
  'ReadWriteOnce',
  'ReadWriteOncePod',
]

/** Fills in a claim, or a template of one, in place. */
export function defaultClaim(claim: Record<string, unknown>): void {
  ;(claim.spec as ClaimSpec).volumeMode ??= 'Filesystem'
  ;(claim.status as { phase?: string }).phase ??= 'Pending'
}

export function checkClassName(found: Findings, field: string, name: string | null | undefined): void {
  if (name) found.format(field, name, dnsSubdomainObjections)
}

export function checkAccessModes(found: Findings, field: string, modes: readonly string[]): void {
  for (const mode of modes) found.oneOf(field, mode, ACCESS_MODES)
  const hasOthers = modes.some((mode) => mode !== 'ReadWriteOncePod' && ACCESS_MODES.includes(mode))
  if (hasOthers && modes.includes('ReadWriteOncePod'))
    found.forbidden(field, 'may not use ReadWriteOncePod with other access modes')
}

export const sizeObjections = (quantity: string): readonly string[] =>
  (compareQuantities(quantity, '0') ?? 1) > 0 ? [] : ['must be greater than zero']

function checkDataSource(found: Findings, path: string, source: DataSource): void {
  const { apiGroup, kind, name, namespace } = source
  if (!name) found.required(`${path}.name`)
  if (!kind) found.required(`${path}.kind`)
  if (!apiGroup && kind !== 'PersistentVolumeClaim')
    found.invalid(path, kind, "must be 'PersistentVolumeClaim' when referencing the default apiGroup")
  checkClassName(found, `${path}.apiGroup`, apiGroup)
  if (namespace) found.format(`${path}.namespace`, namespace, dnsLabelObjections)
}

function checkDataSources(found: Findings, path: string, { dataSource, dataSourceRef }: ClaimSpec): void {
  if (dataSource) checkDataSource(found, `${path}.dataSource`, dataSource)
  if (dataSourceRef) checkDataSource(found, `${path}.dataSourceRef`, dataSourceRef)
  if (!dataSource || !dataSourceRef) return
  if (dataSourceRef.namespace)
    found.invalid(
      path,
      `${path}.dataSource`,
      'may not be specified when dataSourceRef.namespace is specified',
    )
  else if ((['apiGroup', 'kind', 'name'] as const).some((key) => dataSource[key] !== dataSourceRef[key]))
    found.invalid(path, `${path}.dataSource`, 'must match dataSourceRef')
}

export function checkClaimSpec(found: Findings, path: string, spec: ClaimSpec): void {
  if (spec.accessModes) checkAccessModes(found, `${path}.accessModes`, spec.accessModes)
  else found.required(`${path}.accessModes`, 'at least 1 access mode is required')
  checkSelector(found, `${path}.selector`, spec.selector)
  found.requiredFormat(`${path}.resources[storage]`, spec.resources.requests?.storage, sizeObjections)
  checkClassName(found, `${path}.storageClassName`, spec.storageClassName)
  found.oneOf(`${path}.volumeMode`, spec.volumeMode, VOLUME_MODES)
  checkDataSources(found, path, spec)
  checkClassName(found, `${path}.volumeAttributesClassName`, spec.volumeAttributesClassName)
}

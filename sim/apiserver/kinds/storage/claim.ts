import { own } from '../../../../core/objects/json/fields.js'
import type { KubeObject, Labels } from '../../../../core/objects/object.js'
import { compareQuantities } from '../../../../core/objects/quantity.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { equalExcept } from '../generic/equivalence.js'
import { CLASS_ANNOTATION, admitClaim, checkGrowth, isBound, requestOf } from './claim-admission.js'
import { type ClaimSpec, type DataSource, defaultClaim, checkClaimSpec } from './claim-spec.js'
import { type Findings, checkedBy } from '../generic/findings.js'

interface ClaimStatus {
  readonly capacity?: Labels
  readonly allocatedResources?: Labels
  readonly allocatedResourceStatuses?: Labels
  readonly currentVolumeAttributesClassName?: string
}

const RESIZE_STATES = [
  'ControllerResizeInProgress',
  'ControllerResizeInfeasible',
  'NodeResizeInProgress',
  'NodeResizeInfeasible',
  'NodeResizePending',
]
const IMMUTABLE_SPEC =
  'spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims'

const isClaimOrSnapshot = ({ apiGroup, kind }: DataSource): boolean =>
  apiGroup
    ? apiGroup === 'snapshot.storage.k8s.io' && kind === 'VolumeSnapshot'
    : kind === 'PersistentVolumeClaim'

/** Makes the two ways to name a source agree. Sources that the server does not support are dropped. */
function withBothSources(spec: ClaimSpec, old: ClaimSpec | undefined): ClaimSpec {
  if (!spec.dataSource && !spec.dataSourceRef) return spec
  const { dataSource, dataSourceRef, ...rest } = spec
  const reference = dataSourceRef?.namespace && !old?.dataSourceRef ? undefined : dataSourceRef
  const keepsSource = dataSource && (reference ?? old?.dataSource ?? isClaimOrSnapshot(dataSource))
  const source = keepsSource ? dataSource : undefined
  const either = source ?? reference
  if (!either) return rest
  const { namespace, ...local } = either
  return { ...rest, dataSource: local, dataSourceRef: reference ?? local }
}

/** The keys of the spec that this update may change. */
function mutableKeys(claim: KubeObject, old: KubeObject): readonly string[] {
  const [spec, before] = [claim.spec as ClaimSpec, old.spec as ClaimSpec]
  const annotated = own(old.metadata.annotations, CLASS_ANNOTATION)
  const maySetClass =
    before.storageClassName === undefined && (annotated === undefined || annotated === spec.storageClassName)
  const onlyResizes =
    equalExcept(spec.resources, before.resources, ['requests']) &&
    equalExcept(spec.resources.requests ?? {}, before.resources.requests ?? {}, ['storage'])
  const isSameSize = compareQuantities(requestOf(claim), requestOf(old)) === 0
  return [
    ...(before.volumeName ? [] : ['volumeName']),
    ...(maySetClass ? ['storageClassName'] : []),
    ...(onlyResizes && (isBound(old) || isSameSize) ? ['resources'] : []),
    ...(isBound(old) ? ['volumeAttributesClassName'] : []),
  ]
}

function checkChange(found: Findings, claim: KubeObject, old: KubeObject): void {
  const [spec, before, status] = [claim.spec as ClaimSpec, old.spec as ClaimSpec, old.status as ClaimStatus]
  const [annotated, wasAnnotated] = [claim, old].map(({ metadata }) =>
    own(metadata.annotations, CLASS_ANNOTATION),
  )
  const movesToSpec =
    before.storageClassName === undefined && wasAnnotated === spec.storageClassName && annotated === undefined
  if (!movesToSpec)
    found.unchanged(`metadata.annotations.${CLASS_ANNOTATION}`, annotated ?? '', wasAnnotated ?? '')
  if (!equalExcept(spec, before, mutableKeys(claim, old))) found.forbidden('spec', IMMUTABLE_SPEC)
  const exceeds = (quantity: string): number => compareQuantities(requestOf(claim), quantity) ?? 0
  if (exceeds(requestOf(old)) < 0 && exceeds(status.capacity?.storage ?? '0') <= 0)
    found.forbidden('spec.resources.requests.storage', 'field can not be less than status.capacity')
  const dropsClass = before.volumeAttributesClassName && !spec.volumeAttributesClassName
  if (dropsClass && status.currentVolumeAttributesClassName !== undefined)
    found.forbidden(
      'spec.volumeAttributesClassName',
      'update to nil or an empty string is forbidden when status.currentVolumeAttributesClassName is not nil',
    )
  found.unchanged('volumeMode', spec.volumeMode, before.volumeMode)
}

function checkStatus(found: Findings, status: ClaimStatus): void {
  for (const key of ['capacity', 'allocatedResources'] as const)
    for (const [name, quantity] of Object.entries(status[key] ?? {}))
      found.notNegative(`status.${key}[${name}]`, quantity)
  for (const state of Object.values(status.allocatedResourceStatuses ?? {}))
    found.oneOf('status.allocatedResourceStatuses', state, RESIZE_STATES)
}

export const claimRules: KindRules = {
  defaults: defaultClaim,
  defaultsStatusOnRead: true,
  admit: admitClaim,
  prepare(draft, { old, subresource }) {
    if (!old) draft.status = { phase: 'Pending' }
    if (!subresource)
      draft.spec = withBothSources(draft.spec as ClaimSpec, old?.spec as ClaimSpec | undefined)
  },
  approve(claim, { old, subresource, context }) {
    if (old && !subresource && context.runs('PersistentVolumeClaimResize')) checkGrowth(claim, old, context)
  },
  validate: checkedBy((found, claim, { old, subresource }) => {
    if (subresource) return checkStatus(found, claim.status as ClaimStatus)
    checkClaimSpec(found, 'spec', claim.spec as ClaimSpec)
    if (old) checkChange(found, claim, old)
  }),
}

// What a placement wants, worked out from the rules alone. It shares no code with the controller, and
// says "cannot tell" for whatever it does not cover.

import { isFields, own, valueAt } from '../../../core/objects/json/fields.js'
import { groupKind, identityOf, type KubeObject, type Labels } from '../../../core/objects/object.js'
import type { FleetState } from '../invariant.js'

export const API_VERSION = 'fleetwright.dev/v1alpha1'

interface Selector {
  readonly matchLabels?: Labels
  readonly matchExpressions?: readonly { key: string; operator: string; values?: readonly string[] }[]
}

interface ResourceSelector {
  readonly apiVersion: string
  readonly kind: string
  readonly name?: string
  readonly namespace?: string
  readonly labelSelector?: Selector
}

export interface Placement extends KubeObject {
  readonly spec: {
    readonly resourceSelectors: readonly ResourceSelector[]
    readonly clusterSelector?: Selector
    readonly overrides?: readonly {
      readonly clusterSelector?: Selector
      readonly target: { readonly kind: string }
    }[]
    readonly replicas?: { readonly mode?: string; readonly method?: string; readonly preferences?: object }
    readonly ignoreFields?: readonly { readonly target: { readonly kind: string } }[]
    readonly whenExists?: string
    readonly whenDeleted?: string
    readonly revision?: number
  }
  readonly status?: {
    readonly conditions?: readonly {
      readonly type: string
      readonly status: string
      readonly reason?: string
    }[]
    readonly clusters?: readonly { readonly name: string; readonly mayHoldCopies?: boolean }[]
    readonly departedClusters?: readonly string[]
  }
}

/** Namespaced kinds that every cluster serves, and that are copied to every selected member. */
const PLAIN_KINDS = new Set([
  ...['ConfigMap', 'Secret', 'Service', 'ServiceAccount'].map((kind) => `v1/${kind}`),
  ...['Deployment', 'StatefulSet', 'DaemonSet'].map((kind) => `apps/v1/${kind}`),
])
const WORD = /^[a-z0-9]([\w.-]{0,40}[a-z0-9])?$/i
const KEY = /^([a-z0-9]+(\.[a-z0-9]+)*\/)?[a-z0-9]([\w.-]{0,40}[a-z0-9])?$/

export const isPlacement = ({ apiVersion, kind }: KubeObject): boolean =>
  apiVersion === API_VERSION && (kind === 'Placement' || kind === 'ClusterPlacement')

export const isContainer = (object: KubeObject): boolean =>
  ['/Namespace', 'apiextensions.k8s.io/CustomResourceDefinition'].includes(groupKind(object))

/** Whether the placement goes because its CRD does. */
export const isUninstalled = ({ kind }: KubeObject, fleet: FleetState): boolean =>
  !!fleet.get({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    name: `${kind.toLowerCase()}s.fleetwright.dev`,
  })?.metadata.deletionTimestamp

export const isSnapshotPart = ({ apiVersion, kind }: KubeObject): boolean =>
  apiVersion === API_VERSION && kind.endsWith('Snapshot')

export const placementsIn = (fleet: FleetState): Placement[] =>
  ['Placement', 'ClusterPlacement'].flatMap((kind) =>
    fleet.list<Placement>({ apiVersion: API_VERSION, kind }),
  )

const ownerNameOf = ({ kind, metadata: { namespace, name } }: KubeObject): string =>
  [kind, namespace, name].filter(Boolean).join('/')

export function placementNamed(fleet: FleetState, owner: string): Placement | undefined {
  const [kind = '', ...path] = owner.split('/')
  const name = path.pop() ?? ''
  return name ? fleet.get<Placement>({ apiVersion: API_VERSION, kind, namespace: path[0], name }) : undefined
}

export const annotationOf = (object: unknown, name: string): string | undefined =>
  valueAt(object, 'metadata', 'annotations', `fleetwright.dev/${name}`) as string | undefined

/** Whose copy it is. Marks that name another object were only inherited. */
export const markedOwner = (object: KubeObject): string | undefined =>
  annotationOf(object, 'placed-object') === identityOf(object) ? annotationOf(object, 'placed-by') : undefined

export const isCopyOf = (placement: KubeObject, object: KubeObject): boolean =>
  markedOwner(object) === ownerNameOf(placement) &&
  annotationOf(object, 'placed-by-uid') === placement.metadata.uid

export const conditionOf = ({ status }: Placement, type: string): string | undefined =>
  status?.conditions?.find((condition) => condition.type === type)?.status

function isPlain({ matchLabels = {}, matchExpressions = [] }: Selector = {}): boolean {
  return (
    Object.entries(matchLabels).every(([key, value]) => KEY.test(key) && WORD.test(value)) &&
    matchExpressions.every(
      ({ key, operator, values = [] }) =>
        KEY.test(key) &&
        values.every((value) => WORD.test(value)) &&
        (values.length > 0 ? ['In', 'NotIn'] : ['Exists', 'DoesNotExist']).includes(operator),
    )
  )
}

export function matches(
  { matchLabels = {}, matchExpressions = [] }: Selector = {},
  labels: Labels | undefined,
): boolean {
  return (
    Object.entries(matchLabels).every(([key, value]) => own(labels, key) === value) &&
    matchExpressions.every(({ key, operator, values }) => {
      const value = own(labels, key)
      const isIn = value !== undefined && (!values?.length || values.includes(value))
      return isIn === (operator === 'In' || operator === 'Exists')
    })
  )
}

/** Whether the model covers the spec, which is then certainly valid. */
export function isModelled({ spec, metadata }: Placement): boolean {
  const isPlainResource = ({ apiVersion, kind, name, namespace, labelSelector }: ResourceSelector): boolean =>
    PLAIN_KINDS.has(`${apiVersion}/${kind}`) &&
    isPlain(labelSelector) &&
    (name === undefined || (WORD.test(name) && !labelSelector)) &&
    (namespace === undefined || (WORD.test(namespace) && !metadata.namespace))
  return (
    isFields(spec) &&
    spec.resourceSelectors.every(isPlainResource) &&
    [spec, ...(spec.overrides ?? [])].every(({ clusterSelector }) => isPlain(clusterSelector))
  )
}

const isClustersOwn = ({ kind, type, metadata: { name } }: KubeObject): boolean =>
  ['ConfigMap kube-root-ca.crt', 'ServiceAccount default', 'Service kubernetes'].includes(
    `${kind} ${name}`,
  ) || /^fleetwright\.dev\/|token$/.test(String(type))

/** Whether an unpinned placement selects the hub's object. */
export function selects({ spec, metadata }: Placement, object: KubeObject): boolean {
  return (
    spec.resourceSelectors.some(
      ({ kind, name, namespace, labelSelector }) =>
        kind === object.kind &&
        (name ?? object.metadata.name) === object.metadata.name &&
        (metadata.namespace ?? namespace ?? object.metadata.namespace) === object.metadata.namespace &&
        matches(labelSelector, object.metadata.labels),
    ) && !isClustersOwn(object)
  )
}

/** The rules leave children, and the system's namespace, to finer print. */
export const isOrdinary = ({ metadata }: KubeObject): boolean =>
  !metadata.ownerReferences && metadata.namespace !== 'fleetwright-system'

/** What a member holds, or the hub, of the kinds that the model covers. */
export const plainObjectsIn = (fleet: FleetState, cluster: string): KubeObject[] =>
  [...PLAIN_KINDS].flatMap((key) => {
    const cut = key.lastIndexOf('/')
    return fleet.list({ apiVersion: key.slice(0, cut), kind: key.slice(cut + 1) }, { cluster })
  })

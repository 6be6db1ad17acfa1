import type { Kind, KubeObject } from '../../../../core/objects/object.js'
import type { Step } from '../../../scenario/verbs/table.js'

export const API_VERSION = 'fleetwright.dev/v1alpha1'
export const CONFIG_MAP: Kind = { apiVersion: 'v1', kind: 'ConfigMap' }
export const SECRET: Kind = { apiVersion: 'v1', kind: 'Secret' }
export const SERVICE: Kind = { apiVersion: 'v1', kind: 'Service' }
export const DEPLOYMENT: Kind = { apiVersion: 'apps/v1', kind: 'Deployment' }
export const DEFINITION: Kind = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' }
/** Within a limit of 1,024 in characters, and beyond it in bytes. Errors quote it. */
export const WIDE_TEXT: string = '界'.repeat(350)

export const named = ({ apiVersion, kind }: Kind, name: string, namespace?: string): KubeObject => ({
  apiVersion,
  kind,
  metadata: { name, ...(namespace && { namespace }) },
})

/** Only what names the object. */
export const bare = (object: KubeObject): KubeObject =>
  named(object, object.metadata.name, object.metadata.namespace)

export const kindOf = ({ apiVersion, kind }: KubeObject): Kind => ({ apiVersion, kind })

export const withMetadata = (object: KubeObject, metadata: object): KubeObject => ({
  ...object,
  metadata: { ...object.metadata, ...metadata },
})

/** A Secret's value is long enough to be recognised wherever it leaks to. */
export const filled = (ref: KubeObject, key: string, text: string): KubeObject =>
  ref.kind === 'Secret'
    ? { ...ref, stringData: { [key]: `password-0${text}` } }
    : { ...ref, data: { [key]: text } }

export const placement = (name: string, namespace?: string): KubeObject =>
  named({ apiVersion: API_VERSION, kind: 'Placement' }, name, namespace)

export const clusterPlacement = (name: string): KubeObject =>
  named({ apiVersion: API_VERSION, kind: 'ClusterPlacement' }, name)

export const placeEverything: KubeObject = {
  ...placement('p'),
  spec: { resourceSelectors: [CONFIG_MAP, SECRET] },
}

export const podTemplate = (container: object, spec?: object): object => ({
  metadata: { labels: { app: 'web' } },
  spec: { containers: [{ name: 'web', image: 'web:1', ...container }], ...spec },
})

export const workload = (ref: KubeObject, replicas: number, container: object = {}): KubeObject => ({
  ...ref,
  spec: { replicas, selector: { matchLabels: { app: 'web' } }, template: podTemplate(container) },
})

/** Somebody on a member puts an object of their own in the place of any that has its name. */
export const foreign = (cluster: string, object: KubeObject): Step[] => [
  { cluster, delete: named(object, object.metadata.name, object.metadata.namespace) },
  { cluster, afterRequests: 0, manager: 'local-team', apply: object },
]

/** The steps land in one instant, so that a fault meets the work that the last step causes. */
export const together = (...steps: Step[]): Step[] =>
  steps.map((step, i) => (i === 0 ? step : { ...step, afterRequests: 0 }))

import type { Kind, KubeObject } from '../../../../core/objects/object.js'
import type { Step } from '../../../scenario/verbs/table.js'

export const API_VERSION = 'fleetwright.dev/v1alpha1'
export const CONFIG_MAP: Kind = { apiVersion: 'v1', kind: 'ConfigMap' }
export const SECRET: Kind = { apiVersion: 'v1', kind: 'Secret' }
/** Within a limit of 1,024 in characters, and beyond it in bytes. Errors quote it. */
export const WIDE_TEXT: string = '界'.repeat(350)

export const named = (kind: object, name: string): KubeObject =>
  ({ ...kind, metadata: { name } }) as KubeObject

export const filled = (ref: KubeObject, key: string, text: string): KubeObject => ({
  ...ref,
  [ref.kind === 'Secret' ? 'stringData' : 'data']: { [key]: text },
})

export const placeEverything: KubeObject = {
  apiVersion: API_VERSION,
  kind: 'Placement',
  metadata: { name: 'p' },
  spec: { resourceSelectors: [CONFIG_MAP, SECRET] },
}

export const foreign = (cluster: string, ref: KubeObject): Step[] => [
  { cluster, delete: ref },
  { cluster, manager: 'local-team', apply: filled(ref, 'mine', 'yes') },
]

import { jsonEqual, valueAt } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { valueIn, without } from '../../snapshots/cleaning/places.js'

type Defaults = (spec: unknown) => readonly (readonly [path: string, value: unknown])[]

/** By kind, the defaulted fields of `spec` that Kubernetes has gained since 1.20. */
const DEFAULTS = new Map<string, readonly [apiVersion: string, defaults: Defaults]>([
  [
    'Job',
    [
      'batch/v1',
      (spec) => [
        ['podReplacementPolicy', valueAt(spec, 'podFailurePolicy') ? 'Failed' : 'TerminatingOrFailed'],
        ['completionMode', 'NonIndexed'],
        ['suspend', false],
      ],
    ],
  ],
  [
    'StatefulSet',
    [
      'apps/v1',
      () => [
        ['persistentVolumeClaimRetentionPolicy', { whenDeleted: 'Retain', whenScaled: 'Retain' }],
        ['updateStrategy.rollingUpdate.maxUnavailable', 1],
      ],
    ],
  ],
  ['DaemonSet', ['apps/v1', () => [['updateStrategy.rollingUpdate.maxSurge', 0]]]],
  ['Service', ['v1', () => [['internalTrafficPolicy', 'Cluster']]]],
  ['CSIDriver', ['storage.k8s.io/v1', () => [['seLinuxMount', false]]]],
])

/**
 * An older member refuses a field that it does not know, and a newer one fills in the same default. So a
 * default is sent only to put right a copy that has another value.
 */
export function withoutNewerDefaults(object: KubeObject, observed: KubeObject | undefined): KubeObject {
  const known = DEFAULTS.get(object.kind)
  if (known?.[0] !== object.apiVersion) return object
  return known[1](object.spec).reduce((rest, [path, value]) => {
    const place = ['spec', ...path.split('.')]
    const isDefault = [object, observed].every((each) => jsonEqual(valueIn(each, place) ?? value, value))
    return isDefault ? without(rest, place) : rest
  }, object)
}

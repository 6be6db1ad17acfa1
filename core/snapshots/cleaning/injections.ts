import { itemsAt, own, valueAt } from '../../objects/json/fields.js'
import { groupOf, type KubeObject, type Labels } from '../../objects/object.js'
import type { Place } from './places.js'

const NOWHERE: readonly Place[] = []

const isTrue = (map: Labels | undefined, key: string): boolean => {
  const value = own(map, key)
  return typeof value === 'string' && value.toLowerCase() === 'true'
}

const asksServiceCa = ({ metadata: { annotations } }: KubeObject): boolean =>
  isTrue(annotations, 'service.beta.openshift.io/inject-cabundle') ||
  isTrue(annotations, 'service.alpha.openshift.io/inject-cabundle')

const asksCertManager = ({ metadata: { annotations } }: KubeObject): boolean =>
  !!own(annotations, 'cert-manager.io/inject-ca-from') ||
  !!own(annotations, 'cert-manager.io/inject-ca-from-secret') ||
  isTrue(annotations, 'cert-manager.io/inject-apiserver-ca')

const asksForBundle = (object: KubeObject, group: string): boolean =>
  groupOf(object.apiVersion) === group && (asksCertManager(object) || asksServiceCa(object))

function bundlesOfConfigMap(object: KubeObject): readonly Place[] {
  const service = asksServiceCa(object)
  const trusted = isTrue(object.metadata.labels, 'config.openshift.io/inject-trusted-cabundle')
  if (!service && !trusted) return NOWHERE
  return [...(service ? ['service-ca.crt'] : []), ...(trusted ? ['ca-bundle.crt'] : [])].map((key) => [
    'data',
    key,
  ])
}

/**
 * The places that the object asks a controller of its cluster to fill. That controller overwrites whatever
 * is there, so it does not matter who wrote it: to copy it would start a fight.
 */
export function injectedPlaces(object: KubeObject): readonly Place[] {
  switch (object.kind) {
    case 'ConfigMap':
      return object.apiVersion === 'v1' ? bundlesOfConfigMap(object) : NOWHERE
    case 'ClusterRole':
      return object.aggregationRule && groupOf(object.apiVersion) === 'rbac.authorization.k8s.io'
        ? [['rules']]
        : NOWHERE
    case 'MutatingWebhookConfiguration':
    case 'ValidatingWebhookConfiguration':
      if (!asksForBundle(object, 'admissionregistration.k8s.io')) return NOWHERE
      return itemsAt(object, 'webhooks').map((webhook) => [
        'webhooks',
        ['name', String(valueAt(webhook, 'name'))],
        'clientConfig',
        'caBundle',
      ])
    case 'APIService':
      return asksForBundle(object, 'apiregistration.k8s.io') && !valueAt(object.spec, 'insecureSkipTLSVerify')
        ? [['spec', 'caBundle']]
        : NOWHERE
    case 'CustomResourceDefinition':
      return asksForBundle(object, 'apiextensions.k8s.io') && valueAt(object.spec, 'conversion', 'webhook')
        ? [['spec', 'conversion', 'webhook', 'clientConfig', 'caBundle']]
        : NOWHERE
    default:
      return NOWHERE
  }
}
